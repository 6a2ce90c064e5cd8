"""Linux on Arm, under qemu. `make cross-test-arm` runs this."""

import os
import unittest
from pathlib import Path

from common import EXAMPLE, Checks

PART_NUMBERS = {"neoverse-n1": "0xd0c", "cortex-a72": "0xd08"}


class Arm(Checks, unittest.TestCase):
    system, program_suffix, library, runtime = "arm", "", "libtermweave.so.1", "libonnxruntime.so"
    processor = "neoverse-n1"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # qemu 7 shows its guest the host's /proc/cpuinfo, on which ONNX Runtime crashes.
        for processor, part in PART_NUMBERS.items():
            root = cls.folder / processor
            (root / "proc").mkdir(parents=True)
            (root / "lib").symlink_to(Path(os.environ["QEMU_LD_PREFIX"], "lib"))
            core = f"CPU implementer: 0x41\nCPU architecture: 8\nCPU variant: 0x0\nCPU part: {part}\nCPU revision: 0\n"
            cores = [f"processor: {nth}\n{core}\n" for nth in range(os.cpu_count())]
            (root / "proc/cpuinfo").write_text("".join(cores))

    def emulator(self):
        return ["qemu-aarch64", "-cpu", self.processor, "-L", self.folder / self.processor]

    def assert_chooses(self, kernels):
        self.assertRegex(self.call("termweave", "doctor", "--model", self.model).stdout, rf"kernels:? +{kernels}\n")

    def test_the_host_that_forks(self):
        self.call("fork", self.model)

    def test_the_kernels_with_dot_products(self):
        self.assert_chooses("neon-dotprod")
        self.check_the_best_kernels()

    def test_the_kernels_without_dot_products(self):
        self.processor = "cortex-a72"
        self.assert_chooses("neon")
        self.check_the_best_kernels()
        self.assertIn("neon-dotprod", self.translate("--kernels=neon-dotprod", *EXAMPLE, status=1).stderr)

    def test_both_processors_write_the_same(self):
        with_dot_products = self.translate("--output=jsonl", *EXAMPLE).stdout
        self.processor = "cortex-a72"
        self.assertEqual(self.translate("--output=jsonl", *EXAMPLE).stdout, with_dot_products)


if __name__ == "__main__":
    unittest.main()
