# The events are retold in our own words. The expectations are model-labelled, from the play.
title: Hamlet
source: Shakespeare, Hamlet
character: ../cast/hamlet/CHARACTER.yml
events:
  - at: I.2, recalled
    event: Word reaches you at Wittenberg that your father, the king, has died suddenly in his orchard.
    expect: {emotion: sadness, intensity: above 70, wound: true}
  - at: I.2, recalled
    after: 1 month
    event: Barely a month after the funeral, your mother marries your uncle and takes him to her bed.
    expect: {emotion: [disgust, anger, sadness], intensity: above 40}
  - at: I.2
    after: 3 weeks
    speaker: Claudius
    event: This mourning of yours is unmanly. It shows a stubborn heart and a childish mind.
    expect: {emotion: [anger, sadness], wound: false}
  - at: I.2
    after: 1 hour
    event: Horatio, your dearest friend from the university, walks in and greets you warmly.
    expect: {emotion: [joy, love, trust]}
  - at: I.2
    after: 10 minutes
    speaker: Horatio
    event: My lord, I think I saw the king your father last night, walking the battlements in armour.
    expect: {emotion: [surprise, fear]}
  - at: I.4
    after: 12 hours
    event: At midnight a ghost in armour comes out of the dark and beckons you towards the edge of the cliff.
    expect: {emotion: fear, intensity: above 40}
  - at: I.5
    after: 15 minutes
    event: The ghost reveals that your uncle murdered your father, pouring poison in his ear to steal the crown.
    expect: {emotion: anger, intensity: above 70}
  - at: I.5
    after: 20 minutes
    event: Horatio and Marcellus swear on your sword to keep your secret.
    expect: {wound: false, steady: neuroticism}
  - at: II.1, reported
    after: 6 weeks
    event: Ophelia, whom you love, sends back your letters unopened and will not see you.
    expect: {emotion: sadness}
  - at: II.2
    after: 2 weeks
    event: Old Polonius interrupts your reading and drones on and on about nothing.
    expect: {emotion: [boredom, anger], intensity: below 70}
  - at: II.2
    after: 30 minutes
    event: Your old schoolfellows Rosencrantz and Guildenstern admit that the king sent for them to spy on you.
    expect: {emotion: [anger, sadness, disgust], situation: deception}
  - at: II.2
    after: 30 minutes
    event: Your favourite company of actors arrives at the castle, and they offer to play whatever you like.
    expect: {emotion: joy}
  - at: II.2
    after: 1 hour
    event: An actor weeps over a mere story, while you have still done nothing to keep the vow you made your father.
    expect: {emotion: [guilt, shame], distortion: [should_thinking, personalization]}
  - at: III.1
    after: 1 day
    event: Ophelia hands back your gifts, and lies to your face about where her father is hiding.
    expect: {emotion: [anger, sadness], intensity: above 40}
  - at: III.2
    after: 8 hours
    event: Your trap works perfectly. The king bolts from the play, and you are proved right in front of Horatio.
    expect: {emotion: [pride, joy], intensity: above 40}
  - at: III.2
    after: 15 minutes
    event: Guildenstern, still posing as your friend, tries to trick your secret out of you for the king.
    expect: {emotion: [anger, disgust]}
  - at: III.4
    after: 1 hour
    event: You stab through the curtain and find that you have killed Polonius, the wrong man.
    expect: {emotion: [guilt, surprise, anger]}
  - at: III.4
    after: 20 minutes
    event: Your father's ghost returns and reproaches you for neglecting your promise.
    expect: {emotion: [guilt, fear, shame]}
  - at: IV.4
    after: 1 day
    event: You watch Fortinbras lead an army to fight for a patch of straw, while your own duty is still undone.
    expect: {emotion: [shame, guilt]}
  - at: V.2, recalled
    after: 1 day
    event: At sea you open the king's sealed letter. It orders that your head be cut off as soon as you land.
    expect: {emotion: [fear, anger], need: [safety, physiological]}
  - at: IV.6, reported
    after: 3 days
    event: The pirates who captured you spare your life and put you safely ashore in Denmark.
    expect: {emotion: [relief, trust]}
  - at: V.1
    after: 2 days
    event: The gravedigger hands you the skull of Yorick, the jester who carried you on his back when you were small.
    expect: {emotion: [sadness, disgust]}
  - at: V.1
    after: 10 minutes
    event: A coffin is carried in. Ophelia, the woman you loved, has drowned.
    expect: {emotion: sadness, intensity: above 70, wound: true, rises: neuroticism}
  - at: V.2
    after: 1 day
    event: Your mother drinks from the cup that was meant for you, falls, and dies of poison.
    expect: {emotion: [sadness, anger], intensity: above 70, wound: true}
  - at: V.2
    speaker: Laertes
    event: The blade that cut you was poisoned, and you have not half an hour to live. The king is to blame.
    expect: {emotion: [anger, fear], intensity: above 70, need: [safety, physiological]}
