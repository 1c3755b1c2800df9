character:
  name: Wim Tolliver
  pronouns: they/them
  age: 29
  location: taproom/
  roles: [post carrier]
  look: A post office cape with snow on its shoulders, and ears red with cold
  act: Stamps both feet before giving bad news
  want: To deliver one letter that makes somebody happy
  flaw: Reads other people's post
  condition: Cold, but thawing
  sayings:
    - I only carry them. I don't write them.
    - It came open by itself, in the steam.
  needs:
    hunger: 4  # Something in that kitchen has plums in it.
    energy: 7
  gold: 9
  inventory:
    - characters/wim/notice.yml
  inventory_capacity: {max_weight: 20, max_bulk: 8, refs_free: true}
  relationships:
    dorota: {score: 60, feeling: Has never once charged me for soup.}
