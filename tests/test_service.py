"""Deployments, against real servers."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
from playwright.sync_api import expect
from prefect import get_client

from gnorms.ingest.manifest import stored_sources
from gnorms.store.study import StudyFolder
from tests.corpora import command, planted_posts, write_study
from tests.processes import eventually, free_port, is_listening, running


def test_serve_ingests_on_schedule_and_runs_a_study_from_the_ui(tmp_path, browser_page):
    study, port, page = write_study(tmp_path / "watched", None), free_port(), browser_page
    address, log = f"http://127.0.0.1:{port}", tmp_path / "log"
    own = {"PREFECT_HOME": str(tmp_path / "prefect"), "PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    serve = (sys.executable, "-m", "gnorms", "serve", study, "--port", port, "--every", 0.4)
    with running(*serve, log=log, env=os.environ | own) as process:
        eventually(lambda: address in log.read_text())
        assert "Choose another with --port" in command("serve", study, "--port", port).stderr
        password = tmp_path / "prefect" / f"gnorms-password-{port}"
        assert (str(password) in log.read_text(), password.stat().st_mode & 0o077) == (True, 0)
        secret = password.read_text().strip()
        assert httpx.post(f"{address}/api/deployments/filter").status_code == 401
        elsewhere = httpx.get(f"{address}/api/health", headers={"Origin": "https://example.org"})
        assert "access-control-allow-origin" not in elsewhere.headers

        planted_posts().to_parquet(study / "data" / "dropped.parquet")
        [source] = eventually(lambda: stored_sources(StudyFolder.at(study)))
        assert source.path == "data/dropped.parquet"

        page.goto(f"{address}/deployments")
        page.locator("input[type=password]").fill(secret)
        page.keyboard.press("Enter")
        page.get_by_role("row", name=re.compile("watched norms")).get_by_role(
            "link", name="watched"
        ).click()
        page.get_by_role("button", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Custom run").click()
        expect(page.get_by_role("textbox", name="study")).to_have_value(str(study), timeout=30_000)
        page.get_by_role("button", name="Submit").click()
        run = page.get_by_role("link", name="View run").get_attribute("href")
        page.goto("about:blank")  # its live graph would take a core from the run
        eventually(
            lambda: (
                httpx.get(
                    f"{address}/api/artifacts/gnorms-models/latest", auth=tuple(secret.split(":"))
                ).is_success
            ),
            300,
        )
        page.goto(address + run)
        page.get_by_role("tab", name="Artifacts").click()
        page.get_by_role("link", name=re.compile("gnorms-verdict")).click()
        expect(page.get_by_role("heading", name="Weaker")).to_be_visible(timeout=30_000)
        page.goto("about:blank")

        process.terminate()
        assert process.wait(60) == 0
    assert not is_listening(port)
    assert "Traceback" not in log.read_text()


def test_prefect_yaml_deploys_to_a_process_worker(server, tmp_path):
    study = write_study(tmp_path / "study", planted_posts()[:100])

    def prefect(*arguments):
        environment = os.environ | {"GNORMS_STUDY": str(study)}
        call = [sys.executable, "-m", "prefect", "--no-prompt", *arguments]
        result = subprocess.run(
            call,
            cwd=Path(__file__).parents[1],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr

    prefect("work-pool", "create", "gnorms", "--type", "process")
    prefect("deploy", "--all")
    with get_client(sync_client=True) as client:
        deployments = {one.name: one for one in client.read_deployments()}
        assert set(deployments) == {"ingest", "norms", "bias", "monitor", "quality"}
        assert (
            "standard"
            in deployments["bias"].parameter_openapi_schema["properties"]["effort"]["enum"]
        )
        for one in deployments.values():
            client.pause_deployment(one.id)
        run = client.create_flow_run_from_deployment(deployments["ingest"].id)
        prefect("worker", "start", "--pool", "gnorms", "--run-once")
        assert client.read_flow_run(run.id).state.is_completed()
    assert len(stored_sources(StudyFolder.at(study))) == 1
