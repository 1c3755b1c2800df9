object:
  name: border stone
  aliases: [rock]
  description: A squared block of granite with a crown on one side and an eagle on the other. It reeks of cabbage.
  details: >-
    Carved on top: "WHERE THIS STONE STANDS, THERE IS THE BORDER." It does not say where the stone
    must stand. You could just about lift it, if you carried little else.
  portable: true
  weight: 17
  bulk: 5
