character:
  name: Julien Sorel
  age: 19
  roles: [tutor, carpenter's son]
  look: Pale and slight, with large dark eyes and a black coat
  act: Cold, disciplined and daring; hides his worship of Napoleon behind pious manners
  want: To rise in the world and be respected by the rich
  flaw: Proud and resentful; sees contempt everywhere and makes an enemy of whoever shows it
  where: France, in the late 1820s
