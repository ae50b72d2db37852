import threading

from srdemo.runtime.jobs import NamedJobs


def test_a_job_is_held_up_only_by_one_of_its_own_name():
    jobs, release, reached = NamedJobs(), threading.Event(), threading.Event()

    def slow(_progress):
        yield release.wait(30)

    def quick(_progress):
        yield reached.set()

    first = jobs.start("slow", slow)
    assert jobs.start("slow", quick) is None
    assert jobs.start("quick", quick) and reached.wait(30)
    assert jobs.running["slow"] is first and not first.results
    release.set()
