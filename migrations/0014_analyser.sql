-- What the analyser counts and filters by. It takes the rules of poker to work out, so for the hands that were stored
-- before, it is null until their player first opens a page that needs it.
ALTER TABLE hands ADD facts jsonb;
ALTER TABLE decisions ADD facts jsonb;  -- set with the verdict
CREATE INDEX hands_without_facts ON hands (player_id) WHERE facts IS NULL AND source <> 'drill' AND seat IS NOT NULL;

-- The filters of /history. A button's id is too short to hold one.
CREATE TABLE searches (
    player_id text NOT NULL REFERENCES players ON DELETE CASCADE,
    token     text NOT NULL,
    search    jsonb NOT NULL,
    PRIMARY KEY (player_id, token)
);
