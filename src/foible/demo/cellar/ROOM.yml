room:
  name: The Cellar
  description: >-
    Cold, dark and sour. Eleven barrels of pickled cabbage stand in a row, each with a rock on its lid.
    Ten of the rocks are just rocks.
  exits:
    up: {to: ../kitchen/}
