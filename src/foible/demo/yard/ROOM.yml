room:
  name: The Yard
  description: >-
    Snow is coming down on both countries. A striped sentry box stands on wheels, in case of news.
    Beside the hen house is a square hole in the ground, where something heavy used to be.
  exits:
    in: {to: ../taproom/, aliases: [north, inside]}
