import textwrap
from dataclasses import dataclass, field

import pytest

from cli.app.lessons import LESSONS, Coach
from cli.requests import PlayRequest
from engine.labyrinth import Chip, chance_of_winning
from engine.labyrinth import events as maze
from engine.race import events as race
from engine.race.scoring import room_points
from netplay.events import Ended, Stepped, TurnCame, Warned


@dataclass
class Taught:
    turns: list = field(default_factory=list)
    steps: list = field(default_factory=list)
    ended: Ended | None = None

    def seen(self, kind):
        """What happened to the learner, outside the stretches that are hurried through."""
        events = (event for step in self.steps if not step.catching_up for event in step.events)
        return [event for event in events if isinstance(event, kind) and getattr(event, "seat", 0) == 0]

    def position(self, coach, words):
        """The game as it stood when the coach said those words."""
        return next(t.game for t in self.turns if any(words in s.text for s in coach.exercise(t).sayings))


async def taught(coach, choose=lambda turn, exercise: exercise.expected[0]):
    lesson = Taught()
    async with coach.open_table() as table:
        async for event in table:
            assert not isinstance(event, Warned)
            if isinstance(event, Stepped):
                lesson.steps.append(event)
            elif isinstance(event, TurnCame):
                lesson.turns.append(event)
                table.act(choose(event, coach.exercise(event)))
            elif isinstance(event, Ended):
                lesson.ended = event
                break
    return lesson


@pytest.fixture(params=LESSONS)
def coach(request):
    return Coach(request.param, "Ada")


async def test_the_learner_wins_after_a_few_choices_of_their_own(coach):
    lesson = await taught(coach)
    assert lesson.ended.result.winner == 0
    assert {turn.seat for turn in lesson.turns} == {0}
    assert 10 <= len(lesson.turns) <= 20


async def test_every_other_choice_gets_a_gentle_word_and_the_expected_ones_none(coach):
    for turn in (await taught(coach)).turns:
        expected = coach.exercise(turn).expected
        assert set(expected) <= set(turn.legal)
        assert {action for action in turn.legal if not coach.objection(turn, action)} == set(expected)
        assert coach.objection(turn, "dance")


@pytest.mark.parametrize("which", [1, -1])
async def test_the_lesson_is_won_whichever_expected_choice_is_taken(coach, which):
    lesson = await taught(coach, lambda _, exercise: exercise.expected[which % len(exercise.expected)])
    assert lesson.ended.result.winner == 0


async def test_all_that_is_said_is_ascii_and_fits_three_lines(coach):
    exercises = [coach.exercise(turn) for turn in (await taught(coach)).turns]
    sayings = [*(saying for exercise in exercises for saying in exercise.sayings), *coach.closing]
    for text in (*(saying.text for saying in sayings), *(exercise.reminder for exercise in exercises)):
        assert text.isascii()
        assert 1 <= len(textwrap.wrap(text, 76)) <= 3, text


async def test_the_race_teaches_chained_drafts_deep_slots_gifts_and_the_moon():
    lesson = await taught(Coach("race"))
    assert [step.seat for step in lesson.steps[1:6]] == [0, 1, 0, 0, 0]
    gains = {(gain.source, gain.what, gain.n) for gain in lesson.seen(race.Gained)}
    assert {("slot", "gold", 2), ("gift", "mana", 1), ("moon", "health", 1)} <= gains


async def test_the_race_teaches_that_room_order_matters():
    lesson = await taught(Coach("race"))
    (marked,) = lesson.seen(race.RoomMarked)
    assert (marked.mark, marked.room.tile.name) == ("double", "Vampire")


async def test_the_learner_enters_while_the_rival_drafts():
    coach = Coach("race")
    learner, rival = (await taught(coach)).position(coach, "A treasure!").players
    assert (learner.position, rival.position) == (1, 0)


async def test_the_race_teaches_a_treasure_both_ways_to_settle_a_miss_a_spell_and_a_trap():
    lesson = await taught(Coach("race"))
    assert [treasure.stayed for treasure in lesson.seen(race.TreasureChosen)] == [True]
    assert [miss.choice for miss in lesson.seen(race.FightLost)] == ["stay", "push"]
    assert [cast.spell.name for cast in lesson.seen(race.SpellCast)] == ["Starter Spell"]
    assert [won.room.tile.name for won in lesson.seen(race.FightWon)] == ["Vampire"]
    assert [(loss.card, loss.what) for loss in lesson.seen(race.Lost)] == [("Spike Pit", "health")]


async def test_the_race_closes_on_the_true_score_with_both_bonuses_earned():
    coach = Coach("race")
    lesson = await taught(coach)
    learner, rival = lesson.steps[-1].after.players
    assert "{} to {}".format(*lesson.ended.result.scores) in coach.closing[0].text
    assert [escape.first for escape in lesson.seen(race.Escaped)] == [True]
    assert learner.health < rival.health
    worst = min(rival.rooms, key=room_points)
    assert f"{worst.tile.name} scores {room_points(worst)}." in coach.closing[1].text


async def test_labyrinth_teaches_the_chips_fights_fleeing_and_eating():
    lesson = await taught(Coach("labyrinth"))
    assert {rolled.chip for rolled in lesson.seen(maze.ChipsRolled)} == set(Chip)
    assert [fight.won for fight in lesson.seen(maze.Fought)][:2] == [True, False]
    assert [flight.escaped for flight in lesson.seen(maze.FleeRolled)] == [True, True]
    assert [meal.food for meal in lesson.seen(maze.Ate)] == [30]


async def test_labyrinth_teaches_a_secret_passage_a_surprise_the_gatekeeper_and_the_dragon():
    lesson = await taught(Coach("labyrinth"))
    assert [search.found for search in lesson.seen(maze.Searched)] == [True]
    assert [rolled.special for rolled in lesson.seen(maze.SpecialRolled)] == [maze.Special.RUNE]
    assert [left.by_choice for left in lesson.seen(maze.Left)] == [True]
    assert [paid.fee for paid in lesson.seen(maze.Paid)] == [6, 24]
    assert len(lesson.seen(maze.HeadFell)) == 3


async def test_exploring_level_1_pays_as_the_coach_says():
    coach = Coach("labyrinth")
    lesson = await taught(coach)
    before, after = (lesson.position(coach, words) for words in ("Don't pay yet", "40 Money and 31 Food"))
    assert (after.level, after.hero.money, after.hero.food) == (1, 40, 31)
    assert before.hero.money < 6 + 14 + 24 <= after.hero.money + 7


@pytest.mark.parametrize(
    ("words", "strength"), [("all 10 Strength", 10), ("13 Strength makes it certain", 13)]
)
async def test_what_the_coach_calls_certain_is_just_enough(words, strength):
    coach = Coach("labyrinth")
    foe = (await taught(coach)).position(coach, words).foe
    assert chance_of_winning(foe, strength - 1) < chance_of_winning(foe, strength) == 1


def test_each_lesson_offers_a_gentle_real_game():
    assert Coach("race").real_game == PlayRequest("race", rival="easy")
    assert Coach("labyrinth").real_game == PlayRequest("labyrinth", difficulty="easy")
