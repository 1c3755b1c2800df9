room:
  name: The Taproom
  description: >-
    A low, hot room that smells of wet wool and caraway. A border has been chalked across the floor,
    rubbed out and chalked again so often that the boards are white. The king's portrait hangs over
    the bar, with the president's on the back.
  exits:
    east: {to: ../parlour/}
    west: {to: ../kitchen/}
    out: {to: ../yard/, aliases: [south, outside]}
