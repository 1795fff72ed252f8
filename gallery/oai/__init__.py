"""OAI-PMH 2.0, for aggregators: https://www.openarchives.org/OAI/openarchivesprotocol.html"""
