"""The .deb against Debian's policy."""

import re
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from launching import BUILD, output_of


class Deb(unittest.TestCase):
    def test_has_the_monitoring_files_and_lacks_only_a_licence(self) -> None:
        with TemporaryDirectory() as folder:
            output_of("cpack", "--config", BUILD / "CPackConfig.cmake",
                      "-B", folder, timeout=180)
            [deb] = Path(folder).glob("*.deb")
            files = output_of("dpkg-deb", "--contents", deb)
            findings = output_of("lintian", "--no-cfg", "--no-override",
                                 "--fail-on", "none", deb, timeout=300)
        for name in ("alerts.yml", "dashboard.json"):
            self.assertIn(f"./usr/share/tilebout/monitoring/{name}\n", files)
        self.assertEqual(re.findall(r"(?m)^[EW]: tilebout: (.*)", findings),
                         ["no-copyright-file"])
