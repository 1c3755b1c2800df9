character:
  name: Corporal Oom
  aliases: [sentry]
  pronouns: he/him
  age: 76
  location: yard/
  roles: [border guard]
  look: A tiny old man in a huge army greatcoat, with icicles in his moustache
  act: Shouts "Halt!" at people who are already standing still
  want: To arrest whoever stole the border stone before he dies
  flaw: Believes anything that comes in an official envelope
  where: At attention, in roughly the right place
  condition: Deaf in the ear that faces abroad
  mood: proud  # Paid on the first of every month. The ministry does not forget a man.
  sayings:
    - Halt! Anything to declare? Good evening.
    - Forty years I have guarded this border, wherever it is.
  mind_mirror: {respectable: 7, enthusiastic: 6}
  gold: 6
  inventory:
    - {item: tin whistle, type: object}
  relationships:
    dorota: {score: 82, feeling: The one person here who is above suspicion.}
    wim:
      score: 65
      feeling: A fellow uniform. Odd that my wages never come in that bag.
    hen: {score: 20, feeling: Crosses the border daily without papers.}
    self:
      secret: I was asleep on the night that the stone was stolen.
