object:
  name: notice of sale
  aliases: [letter]
  description: A stiff grey letter for Mrs D. Kubelka. The flap has been steamed open.
  details: >-
    "The inn called The Two Hats, owing 22 years of tax, will be sold at noon tomorrow, unless it is
    shown to stand in some other country." The space for the collector's seal is empty.
  portable: true
  location: characters/wim/inventory
