# The events are retold in our own words. The expectations are model-labelled, from the novel.
title: Julien Sorel
source: Stendhal, The Red and the Black
character: ../cast/julien-sorel/CHARACTER.yml
events:
  - at: I.4
    event: Your father catches you reading, hits you in the face and knocks your favourite book into the stream.
    expect: {emotion: [anger, sadness], intensity: above 40}
  - at: I.6
    after: 2 days
    event: At the mayor's door, where you expected scorn, Madame de Rênal speaks to you gently and calls you sir.
    expect: {emotion: [surprise, joy, relief]}
  - at: I.6
    after: 4 hours
    event: You recite whole pages of the Latin Bible by heart, and the entire household admires you.
    expect: {emotion: pride}
  - at: I.7
    after: 2 months
    event: Madame de Rênal offers you a few coins to buy shirts, as though you were a beggar or a servant.
    expect: {emotion: [anger, shame], wound: false}
  - at: I.9
    after: 6 months
    event: As the clock strikes ten you dare to take her hand, just as you vowed, and she lets you keep it.
    expect: {emotion: [pride, joy, relief]}
  - at: I.9
    after: 12 hours
    event: Monsieur de Rênal abuses you coarsely in front of the ladies for neglecting his children.
    expect: {emotion: anger, intensity: above 40}
  - at: I.9
    after: 1 hour
    event: The mayor is about to open your mattress, where you hide a portrait of Napoleon. If he finds it you are ruined.
    expect: {emotion: fear, intensity: above 40}
  - at: I.10
    after: 1 hour
    event: You stand up to the mayor, and he backs down and raises your wages. You have won.
    expect: {emotion: [pride, joy]}
  - at: I.18
    after: 2 months
    event: You ride in the king's guard of honour in a splendid uniform, with the whole town watching.
    expect: {emotion: [pride, joy], intensity: above 40}
  - at: I.19
    after: 1 month
    event: An anonymous letter tells the mayor of your affair with his wife, and he glares at you all evening.
    expect: {emotion: [fear, guilt]}
  - at: I.22
    after: 2 weeks
    event: At his rich table Valenod, who grows fat on the paupers' bread, has a prisoner silenced for singing.
    expect: {emotion: [disgust, anger, sadness]}
  - at: I.23
    after: 2 months
    event: You must leave Madame de Rênal for the seminary, and may never see her again.
    expect: {emotion: sadness}
  - at: I.25
    after: 3 days
    event: The seminary door shuts behind you like a prison's, and the director fixes you with a terrible stare.
    expect: {emotion: fear}
  - at: I.27
    after: 3 months
    event: The other seminarians shun you and jeer at you, calling you Martin Luther.
    expect: {emotion: [anger, sadness, disgust]}
  - at: I.29
    after: 6 months
    event: The stern Abbé Pirard promotes you to tutor in Scripture, and admits that he cares for you.
    expect: {emotion: [joy, trust, love]}
  - at: I.29
    after: 1 month
    event: An examiner tricks you into quoting Horace, then uses it to rank you 198th when you deserved to be first.
    expect: {emotion: anger, distortion: black_and_white}
  - at: II.2
    after: 2 months
    event: On your first day as his secretary, the Marquis points out that you have misspelt a simple word.
    expect: {emotion: shame, wound: false}
  - at: II.4
    after: 2 months
    event: You sit through another endless evening in the drawing room, where nobody says anything of interest.
    expect: {emotion: boredom}
  - at: II.13
    after: 6 months
    event: Mathilde, the Marquis's proud daughter, writes that she loves you. You have beaten all her noble suitors.
    expect: {emotion: [pride, joy], intensity: above 70}
  - at: II.17
    after: 1 week
    speaker: Mathilde
    event: I am disgusted that I gave myself to the first nobody who came along.
    expect: {emotion: [anger, shame], intensity: above 70}
  - at: II.18
    after: 1 week
    event: Mathilde walks with you in the garden and tells you at length of her feelings for other men.
    expect: {emotion: [jealousy, sadness]}
  - at: II.34
    after: 4 months
    event: The Marquis gives you a noble name and a commission as lieutenant of hussars.
    expect: {emotion: [joy, pride], intensity: above 40}
  - at: II.35
    after: 1 week
    event: Madame de Rênal has written to the Marquis, denouncing you as a greedy seducer. Your marriage and career are destroyed.
    expect: {emotion: anger, intensity: above 70}
  - at: II.36
    after: 5 days
    event: The jailer tells you that Madame de Rênal, whom you shot, is alive and will recover.
    expect: {emotion: [relief, joy, guilt]}
  - at: II.37
    after: 1 week
    event: Your friend Fouqué offers to sell everything he owns to get you out of prison.
    expect: {emotion: [trust, love]}
  - at: II.41
    after: 2 months
    event: Your old enemy Valenod, gloating, reads out the verdict. You are sentenced to death.
    expect: {emotion: [anger, fear, disgust], need: [safety, physiological]}
  - at: II.43
    after: 1 day
    event: Madame de Rênal comes to your cell, forgives you, and holds you in her arms.
    expect: {emotion: [love, joy]}
