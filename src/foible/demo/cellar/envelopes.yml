object:
  name: box of envelopes
  description: Brown envelopes, and half a potato stained with ink.
  details: >-
    Each is addressed to Corporal Oom, in Dorota's best handwriting. The potato is carved, backwards,
    with the words MINISTRY OF WAR. There are enough envelopes for another ten years.
  portable: true
  weight: 1
  bulk: 1
