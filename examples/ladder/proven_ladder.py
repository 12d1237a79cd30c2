from ladder import WordLadder, distance

from surefoot import check_closed_set


class ProvenLadder(WordLadder):
    """Reach the target word. Each step changes one letter, and must make a listed word."""

    answer_form = "the words from first to last, with spaces between them"

    def instruct(self, state):
        return f"{self.describe(state)}\nListed words: {self.words}"

    def bound(self, state):
        return distance(state, self.last)  # a step mends at most one letter

    heuristic = bound

    def prune(self, state):
        if self.last not in self.words.split():
            return f"{self.last} is not a listed word"
        return None

    def certificate(self, graph):
        return [state for _, state in graph.nodes(data="state")]

    def check_certificate(self, certificate):
        listed = set(self.words.split())
        letters = set(self.words)

        def successors(word):
            changed = {word[:i] + c + word[i + 1 :] for i in range(len(word)) for c in letters}
            return changed & listed

        return check_closed_set(
            certificate,
            start=self.first,
            is_goal=lambda word: word == self.last,
            successors=successors,
            dead=lambda word: self.last not in listed,
        )
