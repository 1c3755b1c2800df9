object:
  name: pair of hats
  aliases: [hat, hats]
  description: A green felt hat and a red fur one, the national dress of two nations, on neighbouring pegs.
  details: Dorota can change them in the time that it takes a tax collector to wipe his boots.
  portable: true
  weight: 1
  bulk: 2
