source: Embodied emotion, and suffering that lasts
character: {name: Ada, age: 35}
scenarios:
  - title: The body follows the feeling
    events:
      - event: A bear charges at you and there is nowhere to run.
        expect: {body: {heart_rate: racing, muscle_tension: trembling}}
      - {after: 1 month, expect: {body: {heart_rate: normal, voice: steady}}}
      - {event: A friend brings you a slice of warm apple cake., expect: {body: {muscle_tension: relaxed}}}
  - title: A real loss wounds for good
    events:
      - {event: You have lost a button., expect: {wound: false}}
      - {after: 1 day, event: You dream that your brother has drowned., expect: {wound: false}}
      - {after: 1 month, event: Your brother has drowned in a storm at sea., expect: {wound: true, rises: dread}}
      - {after: 1 day, speaker: Tom, event: Your brother drowned. They have found the body., expect: {wound: false, rises: dread}}
      - {after: 5 years, event: Your daughter is married on a fine spring day., expect: {emotion: [joy, love, pride], steady: wounds}}
  - title: A wound makes its like more frightening
    characters:
      - {name: Bereaved, age: 35, mind: {sufferings: [My brother drowned in a storm.]}}
      - {name: Spared, age: 35}
    events:
      - {event: A storm is blowing up over the bay., expect: {highest: {fear: Bereaved}}}
  - title: Another's loss leaves dread, and no wound
    events:
      - speaker: Tom
        event: My wife and both my children died when our house burned down.
        expect: {wound: false, rises: dread}
