"""The server's CPU and the size of every page, in a campaign of 20 weeks and in one of 200."""

import statistics
from collections import defaultdict
from functools import partial
from urllib.parse import urlsplit

import httpx

from campaign.config.data_folder import DATABASE_FILE
from tests.benchmarks.figures import Figure, cpu_ms
from tests.benchmarks.walk import play_and_walk
from tests.support.servers.installation import Installation, sql
from tests.support.servers.remote import Page

EMPTY = "empty page"
SHOWN = 5  # Of the pages that are found by walking, the slowest.


def measure(folder):
    yield from _after_20_weeks(Installation(folder / "20"))
    yield from _after_200_weeks(Installation(folder / "200"))


def _after_20_weeks(stormcrow):
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            empty, busiest, others = call(play_and_walk, 20, 10)
        times = partial(_times_the_empty_page, stormcrow, site, empty)
        for visit, ratio in times(busiest, is_changing=False).items():
            yield Figure(f"20 weeks, {visit.name}, unchanged", ratio, "times", 3)
        for visit, ratio in times(busiest).items():
            yield Figure(f"20 weeks, {visit.name}, after a change", ratio, "times", 5)
        ratios = times(others, rounds=5, requests=2)
        yield from _slowest("20 weeks", {visit: ratios[visit] for visit in others if not visit.sheets}, 10)
        for visit in (visit for visit in others if visit.sheets):
            yield Figure(f"20 weeks, {visit.name}, for each sheet", ratios[visit] / visit.sheets, "times", 5)
        heaviest = max(_first_load(client_for(site, visit.session), visit.url) for visit in busiest)
        yield Figure("First page load, the heaviest of the busiest", heaviest / 1000, "kB", 50)


def _after_200_weeks(stormcrow):
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            empty, busiest, others = call(play_and_walk, 200, 200)
        pages = [visit for visit in busiest + others if ":print_" not in visit.name]
        ratios = _times_the_empty_page(stormcrow, site, empty, pages, rounds=5, requests=2)
        yield from _slowest("200 weeks", ratios, 30)
        for visit in sorted(pages, key=lambda visit: -visit.kilobytes)[:SHOWN]:
            yield Figure(f"200 weeks, {visit.name}", visit.kilobytes, "kB", 200)


def _slowest(when, ratios, target):
    over = sum(ratio > target for ratio in ratios.values())
    yield Figure(f"{when}, of {len(ratios)} pages, those over {target} times", over, "", 0)
    for visit in sorted(ratios, key=ratios.get, reverse=True)[: max(SHOWN, over)]:
        yield Figure(f"{when}, {visit.name}", ratios[visit], "times", target)


def _times_the_empty_page(stormcrow, site, empty, visits, *, is_changing=True, **counts):
    clients = {session: client_for(site, session) for session in {each.session for each in (empty, *visits)}}
    change = partial(
        sql, stormcrow.folder / DATABASE_FILE, "UPDATE campaign_campaign SET version = version + 1"
    )
    cpu = cpu_of_each(
        stormcrow.server,
        {visit: (clients[visit.session], visit.url) for visit in (empty, *visits)},
        before_each=change if is_changing else lambda: None,
        **counts,
    )
    return {visit: cpu[visit] / cpu[empty] for visit in visits}


def client_for(site, session):
    return httpx.Client(
        base_url=site,
        cookies={"sessionid": session},
        headers={"Accept-Encoding": "gzip"},
        timeout=60,
        trust_env=False,
    )


def cpu_of_each(server, visits, *, rounds=15, requests=10, before_each=lambda: None):
    """The pages take turns, so that whatever else the machine does falls on all alike."""
    samples = defaultdict(list)
    for _ in range(rounds):
        for name, (client, url) in visits.items():
            before = cpu_ms(server)
            for _ in range(requests):
                before_each()
                assert client.get(url).status_code == 200
            samples[name].append((cpu_ms(server) - before) / requests)
    return {name: statistics.median(each) for name, each in samples.items()}


def _first_load(client, url):
    page = client.get(url)
    assets = [urlsplit(address) for address in Page(page).assets]
    assert not any(asset.netloc for asset in assets), "Everything must come from our own origin."
    responses = [page, *(client.get(path).raise_for_status() for path in {asset.path for asset in assets})]
    return sum(response.num_bytes_downloaded for response in responses)
