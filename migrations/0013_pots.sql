-- The final pot, by which a review orders its grading. It is null for hands that were stored before.
ALTER TABLE hands ADD pot_bb real;
