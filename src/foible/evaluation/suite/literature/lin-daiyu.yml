# The events are retold in our own words. The expectations are model-labelled, from the novel.
title: Lin Daiyu
source: Cao Xueqin, The Dream of the Red Chamber
character: ../cast/lin-daiyu/CHARACTER.yml
events:
  - at: Chapter 2
    event: Your mother has died after a short illness.
    expect: {emotion: sadness, intensity: above 70, wound: true}
  - at: Chapter 3
    after: 6 months
    event: You arrive alone at your grandmother's great house, where one wrong word or step will get you laughed at.
    expect: {emotion: fear}
  - at: Chapter 3
    after: 1 hour
    event: Your grandmother gathers you into her arms and calls you her own darling.
    expect: {emotion: [love, sadness, trust]}
  - at: Chapter 3
    after: 6 hours
    event: Your cousin Baoyu tries to smash his precious jade, all because of something you said.
    expect: {emotion: [guilt, sadness, fear]}
  - at: Chapter 7
    after: 1 year
    event: Silk flowers are handed round to all the girls, and you are given the two that nobody else wanted.
    expect: {emotion: [anger, sadness, jealousy], distortion: personalization, wound: false}
  - at: Chapter 14
    after: 1 year
    event: Your father has died in Yangzhou. You have no family of your own left.
    expect: {emotion: sadness, intensity: above 70, wound: true, rises: neuroticism}
  - at: Chapter 18
    after: 6 months
    event: You cut up the sachet you were sewing for Baoyu to punish him, and then see that you accused him wrongly.
    expect: {emotion: [guilt, shame]}
  - at: Chapter 18
    after: 3 months
    event: The Imperial Consort declares the poem that you secretly wrote for Baoyu the best of the four.
    expect: {emotion: [pride, joy]}
  - at: Chapter 19
    after: 3 days
    event: Baoyu lies beside you all afternoon, making up a silly story to make you laugh.
    expect: {emotion: [joy, love]}
  - at: Chapter 20
    after: 2 days
    event: Baoyu comes late, and lets slip that he has been spending his time with Baochai instead of you.
    expect: {emotion: [jealousy, anger]}
  - at: Chapter 22
    after: 4 days
    event: At the party Xiangyun says that the little actress looks just like you, and everyone laughs at you.
    expect: {emotion: [anger, shame], intensity: above 40}
  - at: Chapter 23
    after: 2 months
    event: Under the peach blossom you and Baoyu sit close together, reading a forbidden love story.
    expect: {emotion: [love, joy]}
  - at: Chapter 26
    after: 1 month
    event: You knock at Baoyu's gate at night and are turned away, while you hear him laughing inside with Baochai.
    expect: {emotion: [sadness, jealousy], intensity: above 40}
  - at: Chapter 27
    after: 14 hours
    event: Alone on the hill you bury the fallen petals, and wonder who will bury you.
    expect: {emotion: sadness}
  - at: Chapter 28
    after: 1 hour
    event: Baoyu swears that he never knew you were at the gate. It was only a lazy maid, and he was never tired of you.
    expect: {emotion: [relief, joy, love]}
  - at: Chapter 29
    after: 1 week
    event: You and Baoyu quarrel over talk of his marriage, and he shouts that he wishes he had never known you.
    expect: {emotion: [sadness, anger], intensity: above 70}
  - at: Chapter 32
    after: 5 days
    event: You overhear Baoyu praising you to the others as the only one who truly understands him.
    expect: {emotion: [joy, love, surprise]}
  - at: Chapter 34
    after: 8 hours
    event: Baoyu's father has beaten him half to death, and you find him lying there unable to move.
    expect: {emotion: [sadness, fear], intensity: above 40}
  - at: Chapter 34
    after: 4 hours
    event: Baoyu secretly sends you two of his old handkerchiefs, and you understand that he loves you.
    expect: {emotion: [love, joy]}
  - at: Chapter 38
    after: 3 months
    event: Your three chrysanthemum poems take the first three places in the poetry club.
    expect: {emotion: [pride, joy]}
  - at: Chapter 42
    after: 5 days
    event: "Baochai confronts you: in front of the whole family, you let slip lines from a forbidden book."
    expect: {emotion: [shame, guilt]}
  - at: Chapter 45
    after: 3 weeks
    event: Baochai, whom you took for a rival, sits by your sickbed like a sister and sends you bird's nest from her own store.
    expect: {emotion: [trust, love]}
  - at: Chapter 57
    after: 6 months
    event: A maid runs in crying that Baoyu has collapsed and may not live.
    expect: {emotion: [fear, sadness], intensity: above 70}
  - at: Chapter 76
    after: 1 year
    event: At the Moon Festival every family sits together, and you stand alone at the railing, an orphan.
    expect: {emotion: sadness}
  - at: Chapter 82
    after: 1 year
    event: You cough all night, and in the morning there is blood in the bowl.
    expect: {emotion: [fear, sadness], need: [safety, physiological]}
  - at: Chapter 96
    after: 6 months
    event: A simple maid blurts out that Baoyu is to marry Baochai. The whole family has hidden it from you, and you have lost him for ever.
    expect: {emotion: [sadness, surprise], intensity: above 70, wound: true}
  - at: Chapter 97
    after: 3 days
    event: Nobody from the family comes to your sickbed. You burn your poems and his handkerchiefs in the brazier.
    expect: {emotion: [sadness, anger], intensity: above 70}
