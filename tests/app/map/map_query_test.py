"""wend map query."""
import json
import subprocess

from endtoend import WEND, EndToEnd

RING = """HMM1.0>UTF8
Room>a|||||e,b,,1;climb,c,rope^2,1|
Room>b||||dark=|say "开门"\x9b,c,,2;w,a,,1|
Room>c|||||n,a,,1|
Room>island
Shortcut>fly||||fly|c||9
"""
A_TO_C = {"Call": "querypathany", "From": ["a"], "Target": ["c"]}


class MapQuery(EndToEnd):
    def setUp(self):
        super().setUp()
        self.wend("map", "import", self.file("ring.hmm", RING), "ring.db")

    def ask(self, *requests):
        lines = [request if isinstance(request, str) else json.dumps(request) for request in requests]
        output = self.wend("map", "query", "ring.db", stdin="\n".join(lines)).stdout
        self.assertNotIn("\x9b", output)
        return [json.loads(line) for line in output.splitlines()]

    def test_answers_alike_after_megabytes_of_unknown_keys(self):
        litter = [{**A_TO_C, "Target": [f"{n:01000}"]} for n in range(1500)]
        first, *nothing, last = self.ask(A_TO_C, *litter, A_TO_C)
        self.assertEqual((first["Cost"], nothing, last), (3, [None] * 1500, first))

    def test_answers_each_call(self):
        route, tour, ordered, near, none = self.ask(
            A_TO_C, {"Call": "querypathall", "Start": "a", "Target": ["c", "b", "island"], "End": "a"},
            {"Call": "querypathordered", "Start": "a", "Target": ["c", "unknown", "b"]},
            {"Call": "dilate", "Src": ["c"], "Iterations": 1}, {**A_TO_C, "Target": ["island"]})
        self.assertEqual(route, {"From": "a", "To": "c", "Cost": 3, "Unvisited": [], "Steps": [
            {"Command": "e", "Target": "b", "Cost": 1},
            {"Command": 'say "开门"\x9b', "Target": "c", "Cost": 2}]})
        self.assertEqual((tour["To"], tour["Cost"], tour["Unvisited"]), ("a", 4, ["island"]))
        self.assertEqual((ordered["To"], ordered["Cost"], ordered["Unvisited"]), ("b", 5, ["unknown"]))
        self.assertEqual(sorted(near), ["a", "c"])
        self.assertIsNone(none)

    def test_each_part_of_a_request_counts_for_that_request_alone(self):
        jump = {"Command": "jump", "To": "c", "Cost": 2}
        environments = [
            ({"Tags": [{"Key": "rope", "Value": 2}]}, 1), ({"Tags": None}, 3),
            ({"RoomConditions": [{"Key": "dark", "Value": 1, "Not": True}]}, 9),
            ({"Rooms": [{"Key": "b", "Exits": [{**jump, "Cost": 4}]}]}, 5),
            ({"Paths": [{"From": "a", **jump}]}, 2), ({"Shortcuts": [jump]}, 2),
            ({"Shortcuts": [{**jump, "RoomConditions": [{"Key": "lit"}]}]}, 3),
            ({"Whitelist": ["a", "c"]}, 9), ({"Blacklist": ["b"]}, 9), ({"Blacklist": ["b"]}, 9),
            ({"BlockedLinks": [{"From": "a", "To": "b"}]}, 9),
            ({"CommandCosts": [{"Command": "e", "To": "", "Cost": 5}]}, 7), (None, 3)]
        options = [({"MaxExitCost": 1}, None), ({"MaxTotalCost": 2}, None),
                   ({"CommandWhitelist": ["fly"]}, 9), ({"CommandWhitelist": []}, 3),
                   ({"CommandWhitelist": ["fly"], "DisableShortcuts": True}, None)]
        answers = self.ask(*({**A_TO_C, "Environment": given} for given, _ in environments),
                           *({**A_TO_C, "Options": given} for given, _ in options))
        self.assertEqual([answer and answer["Cost"] for answer in answers],
                         [cost for _, cost in environments + options])

    def test_a_bad_request_gets_an_error_and_the_next_is_served(self):
        bad = [("{", "not JSON"), ("[]", "Call must"), ({"Call": "fly"}, "Call must"),
               ({**A_TO_C, "From": "a"}, "From must"), ({"Call": "dilate", "Src": []}, "Iterations must"),
               ({**A_TO_C, "Environment": {"Blacklist": ["b"],
                                           "CommandCosts": [{"Command": "e", "Cost": -1}]}},
                "in CommandCosts[0], Cost must"),
               ("x" * (17 << 20), "at most 16 MiB")]
        *errors, last = self.ask(*(request for request, _ in bad), A_TO_C)
        self.assertEqual(len(errors), len(bad))
        for answer, (_, words) in zip(errors, bad):
            self.assertIn(words, answer["Error"])
        self.assertEqual(last["Cost"], 3)

    def test_reads_requests_as_editors_save_them(self):
        self.assertEqual(self.ask("\ufeff" + json.dumps(A_TO_C) + "\r", "\r", ""), self.ask(A_TO_C))

    def test_answers_before_input_ends(self):
        with subprocess.Popen([WEND, "map", "query", self.home / "ring.db"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True) as query:
            print(json.dumps(A_TO_C), file=query.stdin, flush=True)
            self.assertEqual(json.loads(query.stdout.readline())["Cost"], 3)
        self.assertEqual(query.returncode, 0)
