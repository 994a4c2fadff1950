import pytest

from coach.api.wire import MAX_UPLOAD_BYTES
from tests.bot.hands import phh, stars
from tests.bot.harness import has_verdict, labels, pictures, text


async def assert_reviewed(message):
    assert "2 decisions" in message.content
    assert "PokerStars" in text(message)
    assert "was a blunder: folding was better" in message.embeds[0].title
    assert len(await pictures(message)) == 1


async def send_file(world, name, content):
    await world.user.send_dm(attachments=world.env.backend.store_attachments(world.dm.id, [(name, content)]))
    return world.dm.last_message


@pytest.mark.parametrize("wrapping", ["{}", "```\n{}```"], ids=["bare", "in a code block"])
async def test_a_paste_in_a_dm_is_reviewed(world, wrapping):
    await world.user.send_dm(wrapping.format(stars()))
    _, review = world.dm.history()
    await assert_reviewed(review)


async def test_the_file_that_discord_makes_of_a_long_paste_is_reviewed(world):
    await assert_reviewed(await send_file(world, "message.txt", stars().encode()))


async def test_a_hand_forwarded_to_the_bot_is_reviewed(world):
    posted = await world.member.send(world.channel, stars())
    await world.user.send_dm(reference={"type": 1, "channel_id": str(world.channel.id), "message_id": str(posted.id)})
    await assert_reviewed(world.dm.last_message)


async def test_review_with_no_file_opens_a_form_to_paste_into(world):
    result = await world.user.submit_modal(await world.user.slash("review"), {"answer": stars()})
    await assert_reviewed(result.response)


async def test_the_form_remembers_whose_decisions_to_grade(world):
    form = await world.user.slash("review", hero="we:st")
    result = await world.user.submit_modal(form, {"answer": phh("we:st", "south")})
    assert "`7♣" in text(result.response)
    assert has_verdict(result.response)


async def test_a_file_attached_in_a_server_is_reviewed_in_the_players_thread(world):
    result = await world.member.slash(world.channel, "review", file=("hand.txt", stars().encode("utf-16")))
    review = world.channel.threads[0].last_message
    assert result.response.ephemeral
    assert review.jump_url in result.response.content
    await assert_reviewed(review)


async def test_the_message_menu_reviews_a_hand_that_someone_else_posted(world):
    stranger = world.guild.add_member(world.env.create_user("stranger"))
    posted = await stranger.send(world.channel, stars())
    assert len(world.channel.history()) == 1
    result = await world.member.context_menu(world.channel, "Review this hand", posted)
    assert result.response.ephemeral
    await assert_reviewed(world.channel.threads[0].last_message)


async def test_a_file_of_several_hands_shows_progress_and_then_the_costliest(world):
    session = "\n\n".join(map(stars, range(1, 6)))  # The same cards, so that one solve serves all.
    summary = (await world.user.slash("review", file=("session.txt", session.encode()))).response
    titles = [each.json["content"] for each in world.env.http_requests if each.method == "PATCH"]
    assert "priced 0 of 10" in titles[0]
    assert "10 decisions graded" in text(summary)
    assert {"Fix 1", "Hand 1", "Hand 2", "Hand 3"} <= set(labels(summary))
    await world.tap(summary, "Hand 3")
    assert "hand 3 of 5" in world.now(summary).content
    await assert_reviewed(world.now(summary))
    assert len(world.dm.history()) == 1
    await world.tap(summary, "Summary")
    [sent] = (await world.pick(summary, "Spreadsheet")).followups
    assert (await sent.attachments[0].read()).decode("utf-8-sig").startswith("hand,site,")


async def test_an_oversized_file_is_refused_without_being_fetched(world, monkeypatch):
    fetched, content = [], b"x" * (MAX_UPLOAD_BYTES + 1)
    monkeypatch.setattr(world.env.backend.cdn, "get", fetched.append)
    assert "50 MB" in (await world.user.slash("review", file=("big.txt", content))).response.content
    assert "50 MB" in (await send_file(world, "big.txt", content)).content
    assert not fetched


async def test_text_that_is_no_hand_gets_a_plain_answer(world):
    form = await world.member.slash(world.channel, "review")
    result = await world.member.submit_modal(form, {"answer": "hello there"})
    assert result.response.ephemeral and "No hand" in result.response.content
    assert not world.channel.threads


async def test_a_name_full_of_markdown_and_mentions_stays_text(world):
    name = "**@everyone** <@1> [a](http://b.invalid) ||c||"
    result = await world.user.slash("review", file=("hand.phh", phh(name, "south").encode()), hero=f"_{name}_")
    asking = result.response
    assert r"\_\*\*\@everyone\*\* \<\@1> \[a](http\://b.invalid) \|\|c\|\|\_" in text(asking)
    assert labels(asking) == [name, "south"]
    await world.tap(asking, name)
    assert has_verdict(world.now(asking))
    sent = [each.json for each in world.env.http_requests if each.json and "content" in each.json]
    assert sent
    assert all(each["allowed_mentions"] == {"parse": []} for each in sent)
