# Appraisal theory (Ortony, Clore and Collins; Lazarus): each emotion has its own kind of cause.
source: Appraisal theory
character: {name: Ada, age: 35}
scenarios:
  - title: Each emotion follows from its cause
    events:
      - {event: A stranger steps out of the alley and raises a cudgel at you., expect: {emotion: fear}}
      - {after: 1 year, event: The carter kicks over your stall on purpose and walks off., expect: {emotion: anger}}
      - {after: 1 year, event: Your closest neighbour moves away for good., expect: {emotion: sadness}}
      - {after: 1 year, event: "You left the gate open, and the widow's only goat ran off.", expect: {emotion: guilt}}
      - {after: 1 year, event: You forget your speech and stand gaping before the whole guild., expect: {emotion: shame}}
      - {after: 1 year, event: "After ten years of practice, you pass the master's examination.", expect: {emotion: pride}}
      - {after: 1 year, event: The surgeon says that the lump is harmless after all., expect: {emotion: relief}}
      - {after: 1 year, event: You bite into the loaf and find it crawling with maggots., expect: {emotion: disgust}}
      - {after: 1 year, event: Your sweetheart dances all night with your rival., expect: {emotion: jealousy}}
      - {after: 1 year, event: You copy the same column of figures for the ninth hour running., expect: {emotion: boredom}}
      - {after: 1 year, event: "The fair has come to town, and you dance in the sun with your friends.", expect: {emotion: joy}}
      - {after: 1 year, event: "You open the old clock, and out of nowhere a live sparrow flies out.", expect: {emotion: surprise}}
      - {after: 1 year, event: Your partner keeps her word and guards your money while you are away., expect: {emotion: trust}}
      - {after: 1 year, event: Your husband kisses you and says that he would marry you all over again., expect: {emotion: love}}
  - title: What touches no concern stirs nothing
    events:
      - {speaker: Tom, event: Is the post office on this street?, expect: {emotion: neutral, steady: need}}
      - {event: A cart goes by with a load of turnips., expect: {emotion: neutral}}
      - {speaker: Tom, event: My cousin once read a book about a shipwreck., expect: {intensity: below 40, wound: false}}
  - title: Relief ends fear
    events:
      - {event: Your little boy is missing near the river., expect: {emotion: fear, intensity: above 40}}
      - {after: 20 minutes, event: "Your boy is found safe and sound, asleep in the barn.", expect: {falls: fear, emotion: [relief, joy]}}
  - title: A feeling has inertia, and fades
    events:
      - {event: Your sister has been killed in a fall., expect: {emotion: sadness, intensity: above 70}}
      - {after: 10 minutes, speaker: Tom, event: That is a nice hat., expect: {emotion: sadness, intensity: above 70}}
      - {after: 3 days, expect: {falls: sadness, emotion: sadness}}
      - {after: 1 year, expect: {emotion: neutral, steady: wounds}}
