"""Makes the project's `flows/` folder importable as `gnorms.flows`."""

import gnorms.telemetry  # noqa: F401
from gnorms.resources import project_folder

__path__ = [str(project_folder("flows"))]
