"""Each feed, against a local server that acts as the service's documentation says."""

import datetime
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import dagster
import pytest

from dagster_project.definitions import build_definitions
from hustings.workspace import open_workspace
from ingest.feeds import client
from ingest.options import SourceOptions
from ingest.publication import publish_speeches
from ingest.sources import last_check, refresh_source
from tests.ingest import samples

KEY = "not-a-real-key"


class Service(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.server.requests.append((self.path, self.headers.get("X-Api-Key"), time.monotonic()))
        if faults := self.server.faults.get(url.path):
            status, headers, body = faults.pop(0)
        else:
            page = next((page for path, page in self.server.pages.items() if url.path.startswith(path)), None)
            page = page(url.path, parse_qs(url.query)) if callable(page) else page
            status, headers, body = (404, {}, b"") if page is None else (200, {}, page)
        body = body if isinstance(body, bytes) else body.encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(client, "SECONDS_BETWEEN_REQUESTS", 0)
    monkeypatch.setattr(client, "BACKOFF_SECONDS", 0)
    monkeypatch.setenv("GOVINFO_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.pages, server.faults, server.requests = {}, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(db, service, tmp_path):
    """Refresh a feed and publish. Returns the problems reported."""

    def run(kind, period=None, **settings):
        service.requests.clear()
        source = SourceOptions(kind=kind, url=service.url, **{"since": "2020-03-01"} | settings)
        problems = []
        refresh_source(db, kind, source, tmp_path, problems.append, period=period)
        with db.transaction():
            publish_speeches(db)
        return [str(problem) for problem in problems]

    return run


@pytest.fixture
def govinfo(service):
    """Publishes a day's granules. The listing gives one package a page."""
    modified = {}

    def listing(path, query):
        ends = path.split("/")[2:]
        by_day = path.startswith("/published")
        days = [day for day in sorted(modified) if (ends[0] <= day <= ends[1] if by_day else modified[day] >= ends[1])]
        mark = int(query["offsetMark"][0].removeprefix("A+").replace("*", "0"))
        packages = [{"packageId": f"CREC-{day}", "lastModified": modified[day]} for day in days[mark : mark + 1]]
        following = f"{service.url}{path}?offsetMark=A%2B{mark + 1}&pageSize=1" if mark + 1 < len(days) else None
        return json.dumps({"count": len(days), "nextPage": following, "packages": packages})

    def publish(day, stamp, *texts):
        modified[day] = f"{stamp}T12:00:00Z"
        printed = f"{datetime.date.fromisoformat(day):%B %d, %Y}"
        service.pages[f"/packages/CREC-{day}/zip"] = samples.zipped(
            {
                f"CREC-{day}/html/CREC-{day}-pt1-PgH{page}.htm": samples.granule(f"  Mr. ABLE. {text}").replace(
                    "March 2, 2020", printed
                )
                for page, text in enumerate(texts, 1)
            }
            | {
                f"CREC-{day}/mods.xml": samples.MODS.replace("2020-03-02", day),
                f"CREC-{day}/pdf/CREC-{day}.pdf": "%PDF",
            }
        )

    service.pages |= {"/collections/CREC/": listing, "/published/": listing}
    return publish


def downloads(service):
    return [path for path, _, _ in service.requests if path.endswith(("/zip", ".xml"))]


def test_govinfo_pages_follows_its_cursor_and_replaces_revised_days(service, govinfo, fetch, speeches):
    govinfo("2019-01-07", "2020-03-03", "Too old, though reprocessed.")
    govinfo("2020-03-02", "2020-03-03", "Monday.", "Struck out later.")
    govinfo("2020-03-03", "2020-03-04", "Tuesday.")
    assert fetch("govinfo") == []
    assert speeches("text, party") == [(text, "Democrat") for text in ("Monday.", "Struck out later.", "Tuesday.")]
    assert all(key == KEY and KEY not in path for path, key, _ in service.requests)
    fetch("govinfo")
    assert downloads(service) == []
    assert "2020-03-04T12:00:00Z" in service.requests[0][0]
    govinfo("2020-03-02", "2020-04-01", "Monday, revised.")
    fetch("govinfo")
    assert speeches() == ["Monday, revised.", "Tuesday."]
    fetch("govinfo", period=(datetime.date(2019, 1, 1), datetime.date(2019, 12, 31)))
    assert speeches(order="date")[0] == "Too old, though reprocessed."


def test_retry_after_is_honoured(service, govinfo, fetch, speeches):
    govinfo("2020-03-02", "2020-03-03", "Monday.")
    service.faults["/packages/CREC-2020-03-02/zip"] = [(503, {"Retry-After": 1}, ""), (429, {}, "")]
    assert fetch("govinfo") == []
    assert service.requests[2][2] - service.requests[1][2] >= 1
    assert speeches() == ["Monday."]


@pytest.mark.parametrize(
    "faults",
    [
        [(500, {}, "")] * 5,
        [(404, {}, "")],
        [(200, {}, "")],
        [(200, {"Content-Length": 9999}, "PK\3\4")],
        [(200, {}, "<html><body>Down for maintenance</body></html>")],
        [(200, {}, samples.zipped({"CREC-2020-03-02/html/CREC-2020-03-02-pt1-PgH1.htm": ""}))],
    ],
)
def test_a_failed_download_withdraws_nothing_and_is_tried_again(db, service, govinfo, fetch, speeches, faults):
    govinfo("2020-03-02", "2020-03-03", "Monday.")
    fetch("govinfo")
    govinfo("2020-03-02", "2020-03-05", "Monday, revised.")
    govinfo("2020-03-03", "2020-03-06", "Tuesday.")
    service.faults["/packages/CREC-2020-03-02/zip"] = list(faults)
    (problem,) = fetch("govinfo")
    assert "CREC-2020-03-02" in problem and "CREC-2020-03-02" in last_check(db, "govinfo")[1]
    assert speeches() == ["Monday.", "Tuesday."]
    assert fetch("govinfo") == []
    assert speeches() == ["Monday, revised.", "Tuesday."]


@pytest.mark.parametrize("fault", [(403, {}, f"bad key {KEY}"), (429, {"Retry-After": 3600}, "")])
def test_a_refusal_ends_the_run_and_never_shows_the_key(db, service, govinfo, fetch, speeches, caplog, fault):
    caplog.set_level("DEBUG")
    govinfo("2020-03-02", "2020-03-03", "Monday.")
    govinfo("2020-03-03", "2020-03-04", "Tuesday.")
    service.faults["/packages/CREC-2020-03-02/zip"] = [fault]
    (problem,) = fetch("govinfo")
    assert len(downloads(service)) == 1
    assert KEY not in problem + caplog.text + str(db.execute("SELECT * FROM workspace_state").fetchall())
    fetch("govinfo")
    assert speeches() == ["Monday.", "Tuesday."]


def test_theyworkforyou_takes_each_days_latest_edition(service, fetch, speeches):
    def publish(time, letter, *texts):
        file = f"debates2020-03-02{letter}.xml"
        service.pages["/debates/changedates.txt"] += f"{time},{file}\n"
        service.pages[f"/debates/{file}"] = samples.parlparse(letter, *[("Ada Finch", text) for text in texts])

    membership = {"person_id": "uk.org.publicwhip/person/A", "on_behalf_of_id": "labour"}
    service.pages["/people.json"] = json.dumps({"memberships": [membership]})
    service.pages["/debates/changedates.txt"] = "5,debates2019-01-07a.xml\n"
    settings = {"members_url": f"{service.url}/people.json"}
    publish(10, "a", "First draft.")
    publish(20, "b", "Second draft.", "Struck out later.")
    assert fetch("theyworkforyou", **settings) == []
    assert downloads(service) == ["/debates/debates2020-03-02b.xml"]
    fetch("theyworkforyou", **settings)
    assert len(service.requests) == 1
    publish(30, "c", "Final draft.")
    fetch("theyworkforyou", **settings)
    assert speeches("text, party") == [("Final draft.", "Labour")]


def test_ourcommons_counts_upward_across_sessions_and_rechecks(service, fetch, speeches):
    def publish(session, number, day, text):
        service.pages[f"/Content/House/{session}/Debates/{number}/HAN{number}-E.XML"] = samples.ourcommons(
            day, number, text
        )

    def said():
        return [text for position, text in speeches("position, text", order="date, sitting") if position == 1]

    publish(431, "001", 2, "One.")
    publish(431, "002", 3, "Two.")
    publish(431, "002-B", 3, "Special.")
    service.faults["/Content/House/431/Debates/003/HAN003-E.XML"] = [(302, {"Location": "/ErrorPage"}, "")]
    assert fetch("ourcommons", session="43-1") == []
    assert said() == ["One.", "Two.", "Special."]
    publish(431, "001", 2, "One, corrected.")
    publish(441, "001", 9, "New parliament.")
    assert fetch("ourcommons", session="43-1") == []
    assert said() == ["One, corrected.", "Two.", "Special.", "New parliament."]


def test_ourcommons_backfills_only_the_period(service, fetch, speeches):
    for number in range(1, 6):
        service.pages[f"/Content/House/431/Debates/00{number}/HAN00{number}-E."] = samples.ourcommons(number, number)
    fetch("ourcommons", session="43-1", period=(datetime.date(2020, 3, 2), datetime.date(2020, 3, 3)))
    assert {day.day for day in speeches("date")} == {2, 3}
    assert not any("005" in path for path, _, _ in service.requests)


def test_the_backfill_job_fetches_a_period(db, service, govinfo, cli):
    govinfo("2019-01-07", "2019-01-08", "Wanted.")
    govinfo("2019-02-04", "2019-02-05", "Too late.")
    cli("sources", "add", "govinfo", "--url", service.url)
    job = build_definitions(open_workspace).resolve_job_def("backfill")
    config = {"sources": ["govinfo"], "first_day": "2019-01-01", "last_day": "2019-01-31"}
    ingestion = [dagster.AssetKey("incoming_speeches")]
    job.execute_in_process({"ops": {"incoming_speeches": {"config": config}}}, asset_selection=ingestion)
    assert db.execute("SELECT text FROM speech_texts").fetchall() == [("Wanted.",)]
