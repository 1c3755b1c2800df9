"""Character cards and lorebooks, as SillyTavern and its kin write them."""
