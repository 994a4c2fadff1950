"""The strategy browser: how a whole range plays a decision, with steps through the hand and a report on flops."""
