object:
  name: dumpling pot
  description: It has not been empty, or washed, since the old king died.
  portable: false
  dispenser: true
  instance_template: ../prototypes/dumpling.yml
