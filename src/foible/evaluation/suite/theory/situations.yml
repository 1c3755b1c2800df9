# DIAMONDS (Rauthmann and others), and the distortion that each dimension invites (Beck, Burns).
source: DIAMONDS and cognitive distortions
scenarios:
  - title: The eight dimensions of a situation
    character: {name: Ada, age: 35}
    events:
      - {event: The accounts must be finished by dawn and it is your job to do them., expect: {situation: duty}}
      - {after: 1 year, event: A scholar shows you a cipher that nobody has been able to solve., expect: {situation: intellect}}
      - {after: 1 year, event: The foreman blames you for the accident and threatens you., expect: {situation: adversity}}
      - {after: 1 year, event: A handsome stranger flirts with you and asks you to dinner., expect: {situation: mating}}
      - {after: 1 year, event: You spend a perfect day picnicking by the lake., expect: {situation: positivity}}
      - {after: 1 year, event: Blight has rotted the whole of your crop., expect: {situation: negativity}}
      - {after: 1 year, event: The merchant swore that the ring was gold. It is painted tin., expect: {situation: deception}}
      - {after: 1 year, event: You chat with the neighbours at a crowded wedding., expect: {situation: sociality}}
  - title: Adversity invites catastrophizing
    character: {name: Ada, age: 35, mind: {tendencies: {catastrophizing: 60}}}
    events:
      - {event: The landlord threatens to throw you out on the street., expect: {distortion: catastrophizing}}
      - {after: 1 year, event: The landlord wishes you a good morning., expect: {distortion: none}}
  - title: Deception invites black-and-white thinking
    character: {name: Ada, age: 35, mind: {tendencies: {black_and_white: 60}}}
    events:
      - {event: Your partner has been secretly cheating you out of the takings., expect: {distortion: black_and_white}}
  - title: Pain among people invites personalization
    character: {name: Ada, age: 35, mind: {tendencies: {personalization: 60}}}
    events:
      - {event: Your friends fall silent and leave the table when you sit down., expect: {distortion: personalization}}
  - title: Pain invites emotional reasoning
    character: {name: Ada, age: 35, mind: {tendencies: {emotional_reasoning: 60}}}
    events:
      - {event: The rain has ruined the painting that took you all summer., expect: {distortion: emotional_reasoning}}
  - title: Duty invites should-thinking
    character: {name: Ada, age: 35, mind: {tendencies: {should_thinking: 60}}}
    events:
      - {event: You fell asleep on watch and failed in your duty., expect: {distortion: should_thinking}}
  - title: A trifle bends no thought, even in a worrier
    character: {name: Ada, age: 35, flaw: Anxious and touchy; always expects the worst}
    events:
      - {speaker: Tom, event: Not many people use the old bridge., expect: {distortion: none, intensity: below 40}}
      - {speaker: Tom, event: Nobody likes the coffee at the station., expect: {distortion: none, intensity: below 40}}
      - {speaker: Tom, event: Your fence could do with some paint., expect: {distortion: none, intensity: below 70}}
