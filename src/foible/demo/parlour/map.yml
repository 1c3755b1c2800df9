object:
  name: unfinished map
  description: Two hundred miles of border, exact to the inch, with a gap in the middle the size of an inn.
  details: In the gap, very lightly in pencil, someone has drawn a woman carrying six mugs.
  portable: true
  weight: 0.5
  bulk: 1
