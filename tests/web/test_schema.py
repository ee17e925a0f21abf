"""Schemathesis sends what the OpenAPI document allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

from tests.web.serving import Served

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


def test_the_api_keeps_to_its_schema(tmp_path):
    with Served(str(tmp_path / "web.db")) as served:
        campaign = served.campaign("ki", example=True).split("/")[-1]
        settings = f'[parameters]\n"path.campaign_id" = "{campaign}"\n"path.game" = "ki"\n'
        (tmp_path / "schemathesis.toml").write_text(settings)
        command = [
            *(
                Path(sys.executable).parent / "schemathesis",
                "run",
                f"{served.url}/api/v1/openapi.json",
            ),
            *("--header", f"Authorization: Bearer {served.token}", "--checks", CHECKS),
            *("--exclude-operation-id", "events", "--exclude-operation-id", "delete"),
            *("--phases", "examples,coverage,fuzzing", "--max-examples", "15", "--seed", "1"),
            *("--suppress-health-check", "all", "--no-shrink"),
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=400)
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr
