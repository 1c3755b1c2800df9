object:
  name: pad of forms
  description: Customs forms, hanging on a string from the sentry box. Not one has been used.
  portable: false
  type: [dispenser]
  prototype: ../prototypes/customs-form.yml
