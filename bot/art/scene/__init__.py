"""The landscape and the traveller in it, in flat layers from the sky forwards."""
