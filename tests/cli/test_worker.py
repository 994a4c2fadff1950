import json
import signal
import time
from zipfile import ZipFile

from tests.cli.conftest import read_until
from tests.conftest import execute
from tests.sessions import all_folded

GRADED = "SELECT count(verdict) FROM decisions"


def test_a_worker_killed_in_mid_job_loses_no_hand_and_counts_none_twice(railbird, stores, database_url, tmp_path):
    (file := tmp_path / "session.txt").write_text(all_folded(200))
    with railbird.start("review", file, IN_PROCESS_WORKER="false", **stores) as review:
        try:
            assert "VPIP" in read_until(review, "Win rate")
            with railbird.start("worker", **stores) as first:
                while not execute(database_url, GRADED) and first.poll() is None:
                    time.sleep(0.02)
                first.kill()
            assert 0 < execute(database_url, GRADED) < 200
            with railbird.start("worker", **stores) as second:
                try:
                    assert "200 decisions graded" in read_until(review, "Spreadsheet")
                finally:
                    second.terminate()
                assert "Traceback" not in second.stderr.read()
        finally:
            review.terminate()
    counts = "SELECT json_build_array(count(*), count(grade), (SELECT count(*) FROM hands)) FROM decisions"
    assert json.loads(execute(database_url, counts)) == [200, 200, 200]


def test_ctrl_c_stops_a_review_and_a_download_never_replaces_a_file(railbird, stores, database_url, tmp_path, request):
    (file := tmp_path / "session.txt").write_text(all_folded(25))
    with railbird.start("review", file, IN_PROCESS_WORKER="false", **stores) as review:
        read_until(review, "Win rate")
        review.send_signal(signal.SIGINT)
        out, err = review.communicate(timeout=60)
    assert "25 not priced yet" in out and "Traceback" not in err
    assert execute(database_url, "SELECT grading FROM reviews") is False
    served = request.getfixturevalue("served")  # Only now, since it has a worker.
    assert railbird("review", file, typed="spread\nspread\n", **served).stdout.count("Saved railbird-") == 2
    assert len(list(tmp_path.glob("railbird-*.csv"))) == 2


def test_a_zip_past_the_limit_is_refused_before_any_server_starts(railbird, tmp_path):
    with ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(2_001):
            archive.writestr(f"{number}.txt", "")
    refused = railbird("review", "many.zip")
    assert refused.returncode == 1 and "more than 2,000 files" in refused.stderr and not (tmp_path / "home").exists()
