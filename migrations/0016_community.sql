-- What a server's admins have asked to be posted, and when.
CREATE TABLE schedules (
    server_id text PRIMARY KEY,
    schedule  jsonb NOT NULL DEFAULT '{}',
    due_at    timestamptz  -- when to look at it next; null while nothing is asked for
);
CREATE INDEX schedules_due ON schedules (due_at) WHERE due_at IS NOT NULL;

-- A message for a whole channel, which the bot sends once and then keeps up to date.
CREATE TABLE posts (
    id           text PRIMARY KEY,  -- also that of its poll or challenge
    kind         text NOT NULL,     -- spot, poll, challenge, recap or share
    server_id    text,              -- null for a poll outside any server
    player_id    text REFERENCES players ON DELETE CASCADE,  -- whose poll or shared drill it is
    subject      text NOT NULL,     -- a spot's puzzle, the pick that a poll was made from, or a shared line
    day          date,              -- of a spot or a recap, by the server's clock
    created_at   timestamptz NOT NULL,
    closes_at    timestamptz,       -- when its answer or result is revealed
    closed       boolean NOT NULL DEFAULT false,
    channel_id   text,              -- null until it has a place
    message_id   text,              -- null until it is known to have been sent
    revision     integer NOT NULL DEFAULT 0,  -- rises with each change to what it shows
    attempts     integer NOT NULL DEFAULT 0,  -- how many sends may have reached the channel
    due_at       timestamptz,       -- when to send or edit it; null while the message is up to date
    leased_until timestamptz        -- until then, one bot has it
);
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX posts_open ON posts (closes_at) WHERE NOT closed AND closes_at IS NOT NULL;
CREATE INDEX posts_by_server ON posts (server_id, kind, day);
CREATE INDEX posts_by_player ON posts (player_id);

-- Those who joined a leaderboard before there were recaps have not agreed to be named in one.
ALTER TABLE leaderboard_members ADD in_recap boolean NOT NULL DEFAULT false;

-- A poll with no post is a player's pick for /poll, or was posted before polls had an end.
ALTER TABLE polls
    ALTER player_id DROP NOT NULL,             -- a spot of the day is nobody's
    ADD options text[],                        -- null for the actions that a table offers
    ADD verdicts jsonb NOT NULL DEFAULT '[]',  -- on the options, as far as they have been judged
    ADD right_options text[];                  -- null until the poll has closed and all are judged

CREATE TABLE challenges (
    id    text PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
    seed  bigint NOT NULL,  -- of the bots' choices
    deals jsonb NOT NULL    -- with every card, each as it stands at the player's first turn
);

CREATE TABLE challenge_entries (
    challenge_id text NOT NULL REFERENCES challenges ON DELETE CASCADE,
    player_id    text NOT NULL REFERENCES players ON DELETE CASCADE,
    name         text NOT NULL,                -- as it was when they entered
    played       smallint NOT NULL DEFAULT 0,  -- how many deals they have finished
    moves        jsonb NOT NULL DEFAULT '[]',  -- in the present deal since their first turn, each with its seconds
    PRIMARY KEY (challenge_id, player_id)
);
CREATE INDEX challenge_entries_by_player ON challenge_entries (player_id);
