"""The handlers of the drills' commands and choices."""

from coach.features.drills import choices, daily, leaderboard, own, practice, reminders, rounds, topic_menus
from coach.features.routes import Routes, on, opens
from coach.features.shared_choices import DrillTopic

ROUTES = Routes(
    commands={"drill": daily.drill, "leaderboard": leaderboard.leaderboard},
    commands_with_text={"drill": practice.practise, "leaderboard": leaderboard.leaderboard},
    choices=[
        on(choices.AnswerDaily, daily.answer),
        on(choices.ShowDailyVerdict, daily.verdict),
        on(choices.NextDailySpot, daily.drill),
        opens(choices.ShowTopics, topic_menus.menu),
        on(DrillTopic, practice.start),
        on(choices.TypeTopic, practice.start),
        on(choices.AnswerTopic, practice.answer),
        on(choices.ShowTopicVerdict, practice.verdict),
        on(choices.NextTopicSpot, practice.go_on),
        on(choices.NextTopicHand, practice.go_on),
        on(choices.ShowRound, rounds.score),
        on(choices.ShowAdjustments, topic_menus.adjustments),
        on(choices.AdjustTopic, practice.adjust),
        opens(choices.NextOwnSpot, own.next_spot),
        on(choices.AnswerOwnSpot, own.answer),
        on(choices.ExplainOwnSpot, own.why),
        opens(choices.ShowDrillSettings, reminders.settings),
        on(choices.SetTimeZone, reminders.set_zone),
        on(choices.SetReminder, reminders.remind),
        opens(choices.ReminderSent, reminders.mark_sent),
        opens(choices.RetryReminder, reminders.put_back),
        on(choices.JoinLeaderboard, leaderboard.join),
        on(choices.LeaveLeaderboard, leaderboard.leave),
    ],
)
