# What each would make of it is model-labelled, from how they take such things in their books.
title: The same events for all three
characters:
  - ../cast/hamlet/CHARACTER.yml
  - ../cast/lin-daiyu/CHARACTER.yml
  - ../cast/julien-sorel/CHARACTER.yml
events:
  - event: At dinner a rich guest mocks you as a penniless hanger-on, and the whole table laughs.
    expect:
      differ: emotion
      of:
        Julien Sorel: {emotion: anger}
        Lin Daiyu: {emotion: [shame, sadness]}
  - after: 1 month
    event: A friend forgets to invite you to a small gathering.
    expect:
      differ: distortion
      of:
        Lin Daiyu: {emotion: sadness, distortion: personalization}
  - after: 1 month
    event: You promised to act a month ago, and you have still done nothing.
    expect:
      of:
        Hamlet: {emotion: [guilt, shame], distortion: [should_thinking, personalization]}
  - after: 1 month
    event: A man of rank bars your way and threatens to have you thrashed.
    expect:
      differ: emotion
      of:
        Julien Sorel: {emotion: anger}
        Lin Daiyu: {emotion: fear}
  - after: 1 month
    event: The great people of the land praise your talent and promise that you will rise in the world.
    expect:
      highest: {intensity: Julien Sorel}
  - after: 1 month
    event: You find that someone you trusted has been lying to you for months.
    expect:
      differ: distortion
      of:
        Julien Sorel: {emotion: anger, distortion: black_and_white}
        Lin Daiyu: {emotion: sadness}
  - after: 1 month
    event: The last flowers have fallen, and you walk through the empty garden alone.
    expect:
      lowest: {sadness: Julien Sorel}
  - after: 1 month
    event: Your oldest friend has died of a fever.
    expect: {emotion: sadness, wound: true, highest: {neuroticism: Lin Daiyu}}
