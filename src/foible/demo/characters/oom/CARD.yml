card:
  for: ./CHARACTER.yml
  type: hero-story
  tradition: Old soldiers whom nobody told to stop

  advertisements:
    SUMMON:
      description: Shout "Smugglers!" and the Corporal comes at his top speed, which gives you time to think
    INSPECTION:
      description: The Corporal inspects your papers, upside down, and gives his opinion of them
    WAR-STORY:
      description: The Corporal tells how he held the pass in 1871 against what turned out to be goats
