title: The Two Hats
setting: A snowbound mountain inn on the border between two small countries, in the winter of 1908.
story_minutes: 0

intro: |
  The Two Hats stands on a border, and for twenty-two years its innkeeper has told each country's
  tax office that she lives in the other one. It worked, because nobody can find the border stone.

  You are Wim, who carries the post. Tonight snow has shut the pass behind you, a surveyor and a
  tax collector are both in the parlour, and the last letter in your bag is for Dorota. You have read it.

  Try: examine notice
  Then: talk to dorota: I'm sorry. The inn is lost. They sell it at noon tomorrow.

player:
  character: characters/wim/
  location: taproom/  # A mirror. CHARACTER.yml wins.
