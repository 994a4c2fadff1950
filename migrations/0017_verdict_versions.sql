-- A decision counts towards ratings and leaks on the terms that were fitted to its verdict's version.
ALTER TABLE decisions ADD version smallint GENERATED ALWAYS AS ((verdict ->> 'version')::smallint) STORED;
