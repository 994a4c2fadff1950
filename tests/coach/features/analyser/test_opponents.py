import pytest

from coach.api.wire import Refusal
from coach.platform.caches import UPLOADS
from tests.coach.features.account.test_own_data import exported, keys, rows
from tests.players import choice, text_of
from tests.sessions import all_folded


async def test_a_recurring_opponent_is_named_for_no_longer_than_an_upload_is_kept(player, stranger, coach):
    summary = await player.settle(await player.review(all_folded(20).replace("Villain", "**Ann**")))
    table = await player.tap(summary, "Opponents")
    assert "**Ann** 20 hands · 100 / 100 / –" in text_of(table) and await player.tap(table, "Back") == summary
    with pytest.raises(Refusal, match="isn't in your record"):
        await stranger.tap(summary, "Opponents")
    assert "**Ann**" not in str(await rows(coach))
    assert "**Ann**" in str(exported(await player.command("export"))["opponents"])
    [key] = await coach.redis.keys("opponents:*")
    assert 0 < await coach.redis.ttl(key) <= UPLOADS.kept.total_seconds()
    await coach.redis.expire(key, 0)
    assert "only an hour" in text_of(await player.tap(summary, "Opponents"))
    assert choice(await player.review(all_folded(20).replace("Villain", "**Ann**")), "Opponents")
    await player.tap(await player.command("forget"), "Erase")
    assert player.name not in str(await keys(coach))


@pytest.mark.parametrize(("hands", "name"), [(19, "Ann"), (20, "Player 2")])
async def test_an_opponent_seen_seldom_or_with_no_real_name_is_in_no_table(player, hands, name):
    assert not choice(await player.settle(await player.review(all_folded(hands).replace("Villain", name))), "Opponents")
