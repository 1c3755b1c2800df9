room:
  name: The Kitchen
  description: >-
    Steam, onions and a black stove. Someone has drawn the capital's whole tram network on the
    window with one finger, and keeps breathing on it to bring it back.
  exits:
    east: {to: ../taproom/}
    down:
      to: ../cellar/
      aliases: [trapdoor]
      description: A trapdoor, with a better padlock than cabbage deserves.
      locked: true
      lock: {key: cellar key}
