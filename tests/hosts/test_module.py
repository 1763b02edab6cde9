"""The Python module, for tests/cli/python.bats, which has installed it."""

import multiprocessing
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import bendkit

RATE = 48000


def picture(number=0, width=96, height=64, channels=3):
    y, x = np.mgrid[:height, :width]
    x = x + 3 * number
    planes = [x * 5 + y, y * 4, (x // 8 + y // 8) % 2 * 200, 255 - y * 2]
    return np.dstack(planes[:channels]).astype(np.uint8)


def command(frames, text, *options):
    stream = b""
    for frame in frames:
        height, width, depth = frame.shape
        kind = "RGB_ALPHA" if depth == 4 else "RGB"
        stream += f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH {depth}\nMAXVAL 255\nTUPLTYPE {kind}\nENDHDR\n".encode()
        stream += frame.tobytes()
    arguments = ["bendkit", "-e", text, "-f", "pam", *options]
    stream = subprocess.run(arguments, input=stream, stdout=subprocess.PIPE, check=True).stdout
    results = []
    while stream:
        header, stream = stream.split(b"ENDHDR\n", 1)
        width, height, depth = (int(word) for word in header.split()[2:7:2])
        size = width * height * depth
        results.append(np.frombuffer(stream[:size], np.uint8).reshape(height, width, depth))
        stream = stream[size:]
    return results


def same(got, wanted):
    np.testing.assert_array_equal(got, wanted)


def large_sum(text):
    return int(bendkit.Chain(text)(picture(0, 640, 480), time=0).sum())


class Pictures(unittest.TestCase):
    def test_a_photo_gets_the_commands_pixels_at_the_commands_size(self):
        for text in ["pixelize --palette gameboy", "brickify --studs 8", "halftone", "home-video", "juliatile"]:
            with self.subTest(text):
                chain = bendkit.Chain(text, seed=5)
                chain(picture(9), time=0.0)
                same(chain(picture(), time=0.0), command([picture()], text, "-s", "5")[0])

    def test_alpha_is_kept(self):
        frame = picture(channels=4)
        same(bendkit.Chain("cmxskin --hue 40")(frame), command([frame], "cmxskin --hue 40")[0])
        frame[..., 3] = 255
        same(bendkit.Chain("ntscify")(frame)[..., 3], 255)

    def test_a_clip_with_a_rate_and_a_sweep(self):
        text, frames = "ntscify --noise 0..1 | datamosh --mode fluid", [picture(n) for n in range(6)]
        chain = bendkit.Chain(text, fps=30, frames=6)
        same([chain(frame) for frame in frames], command(frames, text, "--fps", "30", "-n", "6"))

    def test_a_generator_draws_alone_or_over_a_frame(self):
        text = "particles-render --count 100 --warmup 3"
        chain = bendkit.Chain(text + " --size 48x32", frames=2)
        same([chain(), chain()], command([], text + " --size 48x32", "-n", "2"))
        self.assertEqual(bendkit.Chain(text)(picture()).shape, picture().shape)

    def test_frames_out_of_order_are_the_same_where_nothing_remembers(self):
        text, frames = "jpgglitch --amount 0.6", [picture(n) for n in range(5)]
        wanted, chain = command(frames, text), bendkit.Chain(text, fps=25)
        for n in [3, 0, 4, 4, 1]:
            same(chain(frames[n], time=n / 25), wanted[n])

    def test_views_are_read_as_they_look_and_left_alone(self):
        chain, frame = bendkit.Chain("pixelsort"), picture()
        for view in [frame[::-1], frame[5:40, 7:50], frame[..., ::-1], np.broadcast_to(frame[:1], frame.shape)]:
            same(chain(view, time=0), chain(view.copy(), time=0))
        same(frame, picture())

    def test_set_gives_what_typing_gives(self):
        chain = bendkit.Chain("jpgglitch | cmxskin")
        chain(picture(), time=0)
        chain.set("jpgglitch.amount", 0.5)
        chain.set("2.multiply", (1, 0.5, np.float32(0.25), 1))
        chain.set("cmxskin.mono", True)
        wanted = command([picture()], "jpgglitch --amount 0.5 | cmxskin --multiply 1,.5,.25,1 --mono")
        same(chain(picture(), time=0), wanted[0])

    def test_a_value_that_moves_keeps_the_stages_memory(self):
        chain = bendkit.Chain("cmxskin | pixscript -e 'mix(c, prev(x, y), 0.5)'")
        grey = np.full((8, 8, 3), 200, np.uint8)
        levels = []
        for gain in [1, 1, 1, 0, 0.001, 0]:
            chain.set("cmxskin.multiply", (gain, gain, gain, 1))
            levels.append(int(chain(grey)[0, 0, 0]))
        self.assertEqual(levels, [200, 200, 200, 100, 50, 25])
        self.assertIn("0,0,0,1", [option.value for option in chain.options()])

    def test_options_are_the_tools_rows(self):
        options = {option.name: option for option in bendkit.Chain("cmxskin | ntscify --noise 0.25").options()}
        noise = options["ntscify.noise"]
        self.assertEqual((noise.stage, noise.type, noise.value, noise.min, noise.max), (2, "number", "0.25", 0, 1))
        self.assertEqual(options["ntscify.hue"].unit, "degrees")
        self.assertIn("vhs", options["ntscify.preset"].choices)

    def test_errors_are_exceptions_with_our_message(self):
        chain = bendkit.Chain("jpgglitch")
        wanted = chain(picture(), time=0)
        for message, attempt in [
            ("'nope' cannot be a stage", lambda: bendkit.Chain("nope")),
            ("--format is for the commands", lambda: bendkit.Chain("ntscify", format="gif")),
            ("null character", lambda: bendkit.Chain("ntscify\0 | nope")),
            ("needs --frames", lambda: bendkit.Chain("ntscify --noise 0..1")(picture())),
            ("--amount takes a number from 0 to 1", lambda: chain.set("jpgglitch.amount", 2)),
            ("the chain has no ntscify", lambda: chain.set("ntscify.noise", 1)),
            ("jpgglitch has no option 'nope'", lambda: chain.set("jpgglitch.nope", 1)),
            ("not float64", lambda: chain(picture() / 255)),
            ("has no pixels", lambda: chain(picture()[:0])),
            ("jpgglitch needs a picture", chain),
            ("a frame's time", lambda: chain(picture(), time=float("nan"))),
        ]:
            with self.subTest(message), self.assertRaisesRegex(bendkit.Error, message):
                attempt()
        same(chain(picture(), time=0), wanted)
        chain.close()
        self.assertRaisesRegex(bendkit.Error, "closed", chain, picture())

    def test_threads_and_forked_workers(self):
        texts = ["ntscify", "pixelsort"]
        with bendkit.Chain("ntscify") as running:
            running(picture(0, 640, 480))
            with multiprocessing.get_context("fork").Pool(2) as workers:
                forked = workers.map_async(large_sum, texts).get(120)
            with ThreadPoolExecutor(2) as threads:
                self.assertEqual(list(threads.map(large_sum, texts)), forked)


class Sound(unittest.TestCase):
    tone = (0.3 * np.sin(np.arange(RATE // 2)[:, None] * [0.03, 0.05])).astype(np.float32)

    def test_blocks_of_any_length_give_the_commands_samples(self):
        raw = ["-t", "f32", "-r", str(RATE), "-c", "2"]
        subprocess.run(["sox", *raw, "-", "tone.wav"], input=self.tone.tobytes(), check=True)
        for text in ["wavbend --echo 0.5", "wavbend --pitch 5 --reverb 0.4", "wavbend | wavbend --pitch -3"]:
            subprocess.run(["bendkit", "-e", text, "tone.wav", "--bit-depth", "24", "-o", "bent.wav"], check=True)
            wanted = np.frombuffer(subprocess.check_output(["sox", "bent.wav", *raw, "-"]), np.float32).reshape(-1, 2)
            chain = bendkit.Chain(text)
            blocks = [chain.treat(block, RATE) for block in np.split(self.tone, [1, 64, 1000, 1003, 9000])]
            blocks.append(chain.treat(np.zeros((chain.delay, 2)), RATE))
            with self.subTest(text):
                np.testing.assert_allclose(np.concatenate(blocks)[chain.delay:], wanted[: len(self.tone)], atol=1e-5)

    def test_the_next_frame_has_heard_a_block(self):
        chain, grey = bendkit.Chain("pixscript -e 'level'"), np.zeros((4, 4, 3), np.uint8)
        same(chain.treat(np.zeros(2000), 44100), 0)
        same(chain(grey), 0)
        same(chain.treat(self.tone, 44100), self.tone)
        self.assertGreater(chain(grey).min(), 200)

    def test_the_pulse_is_on_the_hits(self):
        chain, grey = bendkit.Chain("pixscript -e 'pulse'"), np.zeros((4, 4, 3), np.uint8)
        seconds = (np.arange(2 * RATE) / RATE + 0.39) % 0.6
        drum = np.sin(seconds * 500) * np.exp(-30 * seconds)
        levels = []
        for block in np.split(drum, 50):
            chain.treat(block, RATE)
            levels.append(chain(grey)[0, 0, 0])
        self.assertEqual([n for n, level in enumerate(levels) if level == 255], [5, 20, 35])
        self.assertEqual(levels[18], 0)


if __name__ == "__main__":
    unittest.main()
