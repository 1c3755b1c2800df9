# Maslow: a threat drops a character at once, and the climb back takes three events.
source: Maslow's hierarchy of needs
scenarios:
  - title: A threat to a lower need comes first at once
    character: {name: Ada, age: 35, want: To be famous and respected}
    events:
      - {event: All your friends turn their backs on you and tell you never to come again., expect: {need: belonging}}
      - {after: 1 day, event: Armed men are breaking down your door., expect: {need: safety}}
      - {after: 1 day, event: "You have had no food or water for four days, and there is none left.", expect: {need: physiological}}
  - title: The climb is slow
    character: {name: Ada, age: 35, want: To be safe}
    events:
      - {event: You reach the fort and the gates close behind you. You are safe., expect: {need: safety}}
      - {after: 1 day, event: The captain posts a guard at your door to protect you., expect: {need: safety}}
      - {after: 1 day, event: "The men who hunted you are caught, and the danger is over.", expect: {need: belonging}}
  - title: Belonging opens the way to esteem
    character: {name: Ada, age: 35, want: To have friends}
    events:
      - {event: The neighbours invite you to supper and treat you as one of the family., expect: {steady: need}}
      - {after: 1 day, speaker: Tom, event: You are the best friend I ever had., expect: {steady: need}}
      - {after: 1 day, event: The whole village welcomes you as one of their own., expect: {need: esteem}}
  - title: Higher needs wait for lower ones
    character: {name: Ada, age: 35, condition: Starving}
    events:
      - {event: The academy awards you its gold medal., expect: {need: physiological}}
      - {after: 1 day, event: A critic calls your work worthless., expect: {need: physiological}}
