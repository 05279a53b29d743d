"""The norms study: did an event change how women and men are written about?"""
