object:
  name: brass seal
  aliases: [egg]
  description: It lies in the hen's straw, about the size of an egg, and warm.
  details: The underside says ROYAL TAX OFFICE. No sale for debt is lawful without its mark.
  portable: true
  weight: 0.5
