object:
  name: cellar key
  description: Iron, as long as a spoon, and sometimes used as one.
  portable: true
  weight: 0.5
  location: kitchen/mitzi.yml/inventory
