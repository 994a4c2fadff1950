-- A hand is the same hand whether or not it was stored with the note that its straddle may be raised by one big blind.
-- No line that is already stored has that note, so the index on this function stays valid.
CREATE OR REPLACE FUNCTION hand_identity(site text, reference text, seat smallint, line text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT md5(concat_ws('|', site, reference, seat, CASE
        WHEN length(reference) >= 7
        THEN substring(line FROM 'stacks=\S+') || split_part(trim(split_part(line, '|', 2)), ' ', coalesce(seat + 1, 99))
        ELSE regexp_replace(
            regexp_replace(line, ' (rake|field|large-opens|small-raises)=\S+', '', 'g'), 'payouts=\S+', 'payouts='
        )
    END))
$$;
