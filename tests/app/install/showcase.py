"""The main job of `wend demo`, for a copy of wend that was put somewhere else."""
import json
import subprocess

BOT = """wend.wait({event = "room"})
for _, place in ipairs({"inn", "court", "garden", "pavilion"}) do assert(wend.walk(place)) end
wend.quit()
"""


def walk_past_the_guard_and_a_maze(test, demo, seconds):
    """`demo` is the command that starts the practice world."""
    words = ["--headless", "--json", "-e", "#set rate 0", "--run", test.file("showcase.lua", BOT)]
    done = subprocess.run([*demo, *words], env=test.env, cwd=test.home, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, timeout=seconds)
    test.assertEqual(done.returncode, 0, done.stderr[-4000:] + done.stdout[-1000:])
    events = [json.loads(line) for line in done.stdout.splitlines()]

    def seen(kind, *fields):
        return [tuple(event[field] for field in fields) for event in events if event["event"] == kind]
    test.assertEqual(seen("error", "text"), [])
    test.assertEqual(seen("blocked", "from", "to"), [("arch", "court")])
    test.assertEqual(seen("maze", "width", "height"), [(7, 5)])
    test.assertEqual(seen("walk", "result", "room")[-1], ("arrived", "pavilion"))
