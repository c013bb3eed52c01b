"""For the authors of packs: finding every problem at once, and schemas for their editors."""
