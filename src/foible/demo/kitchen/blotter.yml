object:
  name: blotter
  aliases: [blotting paper]
  description: A sheet of pink blotting paper, pushed not quite far enough behind the flour bin.
  details: >-
    Held up to the side of the kettle, it reads: "Dear Tax Office, you may wish to look into a certain
    inn. Yours, A Freind." The menu on the wall, in Mitzi's writing, offers freid potatoes.
  portable: true
