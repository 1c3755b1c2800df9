room:
  name: The Parlour
  description: >-
    The best room, kept for guests whom Dorota hopes will leave. It has two armchairs, one small fire,
    and a stuffed marmot with a look of having been about to say something.
  exits:
    west: {to: ../taproom/}
