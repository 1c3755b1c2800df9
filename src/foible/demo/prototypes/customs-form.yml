object:
  name: customs form
  description: Form 9, Declaration of Intent to Have Crossed the Border.
  details: '"1. Which country are you leaving? 2. Are you sure?" There is room to annotate it.'
  portable: true
