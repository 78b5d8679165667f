"""Draw the course as a whole: its outline, the student's progress, and a lesson's two ends."""

from ..course.course import Course
from ..course.lesson import Lab, Lesson
from ..course.snapshot import Gap
from ..grading.progress import Progress
from .items import BAD, BLANK, FAINT, GOOD, NOTE, Item, Line, Span, bar, counted, line, say
from .verdicts import MARKS

RECALLED_LABS = 5


def mark(progress: Progress, gap: Gap) -> Span:
    return MARKS[progress.verdicts[gap].status if gap in progress.verdicts else "todo"]


def course_bar(progress: Progress) -> tuple[Span | str, ...]:
    counts, total = progress.counts(), len(progress.course.gaps)
    done = counts["passed"] + counts["borrowed"]
    borrowed = f" +{counts['borrowed']} borrowed" if counts["borrowed"] else ""
    return *bar(done, total, 8), f" {counts['passed']}/{total}{borrowed} {100 * done // total}%"


def tally(progress: Progress) -> Line:
    counts = progress.counts()
    return line(", ".join(f"{counts[status]} {status}" for status in MARKS if counts[status]) + ".")


def lesson_row(lesson: Lesson) -> Line:
    star = f"  (milestone {lesson.milestone.name})" if lesson.milestone else ""
    return line((lesson.name, "bold"), (star, NOTE), wrap=False)


def gap_row(progress: Progress, gap: Gap) -> Line:
    verdict = progress.verdicts.get(gap)
    status: str = verdict.status if verdict else ""
    if verdict and verdict.blame:
        status += f" by {verdict.blame.id}"
    if verdict and verdict.damage:
        status = f"cannot run: see {verdict.damage.place}"
    return line("  ", mark(progress, gap), f"{gap.id:<38} ", (status, FAINT), wrap=False)


def outline(progress: Progress) -> list[Item]:
    items: list[Item] = []
    part = None
    for lesson in progress.course.lessons:
        if lesson.part != part:
            items += [BLANK, line((part := lesson.part, "bold underline"))]
        items += [lesson_row(lesson), *(gap_row(progress, gap) for gap in lesson.gaps)]
    items += [BLANK, *abilities("So far, your ember can:", progress.finished_labs())]
    return [*items, line(*course_bar(progress)), tally(progress)]


def damage_lines(progress: Progress) -> list[Item]:
    """Each thing that keeps gaps from being judged, once."""
    found = dict.fromkeys(verdict.damage for verdict in progress.verdicts.values())
    return [say(str(damage.as_error()), lead=("✗ ", BAD)) for damage in found if damage]


def abilities(heading: str, labs: list[Lab]) -> list[Item]:
    rows = [say(lab.can, lead=("  ✓ ", GOOD)) for lab in labs]
    return [line((heading, "bold")), *rows, BLANK] if labs else []


def lesson_header(course: Course, lesson: Lesson) -> list[Item]:
    labs = counted(len(lesson.labs), "lab")
    titles = {int(other.number): other.name for other in course.lessons}
    earlier = [line(titles[n], lead="  ") for n in lesson.builds_on if n in titles]
    return [
        line((lesson.part, FAINT)),
        line((lesson.name, "bold")),
        BLANK,
        say(lesson.question, NOTE),
        BLANK,
        line(f"About {lesson.minutes} minutes, with {labs}."),
        *([line("It builds on:"), *earlier] if earlier else []),
    ]


def lesson_ending(course: Course, lesson: Lesson, finished: list[Lab]) -> list[Item]:
    index = course.lessons.index(lesson)
    before = [lab for other in course.lessons[:index] for lab in other.labs if lab in finished]
    left = [lab for lab in lesson.labs if lab not in finished]
    items = [
        *abilities("Your ember can now:", [lab for lab in lesson.labs if lab in finished]),
        *(say(f"Still to write: the lab that lets it {lab.can}.", NOTE) for lab in left),
        *abilities("It already could:", before[-RECALLED_LABS:]),
    ]
    if index:
        items.append(line(course.lessons[index - 1].name, lead=("Previous  ", FAINT)))
    for following in course.lessons[index + 1 : index + 2]:
        items.append(line((following.name, "bold"), lead=("Next      ", FAINT)))
        items.append(say(following.question, NOTE, lead=" " * 10))
    return items


def finale(progress: Progress) -> list[Item]:
    course, counts = progress.course, progress.counts()
    milestones = [lesson.milestone for lesson in course.lessons if lesson.milestone]
    items: list[Item] = [
        line(("You have finished the course: 100%.", "bold " + GOOD)),
        say(
            f"You wrote {counts['passed']} gaps. The folder `ember/` is a working library, it "
            "needs nothing from this course, and it is yours."
        ),
        BLANK,
        *abilities("Your ember can:", progress.finished_labs()[-RECALLED_LABS:]),
    ]
    if counts["borrowed"]:
        items.append(
            say(f"{counts['borrowed']} more are borrowed. `ember reset GAP` hands one back.")
        )
    items += [say(f"`ember train {last.name}`: {last.title}") for last in milestones[-2:]]
    if any(lesson.chat for lesson in course.lessons):
        items.append(say("`ember chat`: talk with a published model that runs on it"))
    return [*items, say("`ember run FILE`: use it in a program of your own")]
