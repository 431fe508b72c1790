"""Headless Chromium, with the few things that a user of the page does."""

import os
import re

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from served import wait_until


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.ignore_local_proxy_environment_variables()
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in ["headless", "disable-gpu", "disable-dev-shm-usage", "no-first-run",
                     "disable-background-networking", "disable-component-update", "disable-sync",
                     "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        self.run = self.driver.execute_script

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def open(self, url):
        self.driver.get(url)
        self.settle()

    def settle(self):
        """The page marks itself busy in the very handler of a key or a click."""
        wait_until(lambda: self.run("""return document.querySelector('main').ariaBusy === 'false'
                                         && !document.querySelector('[aria-busy=true]')
                                         && !document.body.classList.contains('changing')"""),
                   "the page to settle")

    def type(self, *keys):
        """Into whatever has the focus, without waiting."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def press(self, *keys):
        for key in keys:
            self.type(key)
            self.settle()

    def find(self, selector, *texts):
        """Waits for the first element that has all the texts."""
        return wait_until(lambda: self.run(
            """return [...document.querySelectorAll(arguments[0])].find(
                 (element) => arguments[1].every((text) => element.textContent.includes(text)))""",
            selector, texts), f"{selector} with {texts}")

    def click(self, text, within=""):
        control = self.find(f"{within} :is(a, button)", text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()
        self.settle()

    def focus(self, *texts, within=""):
        """The item of a list that has the texts."""
        self.run("arguments[0].focus()", self.find(f"{within} [data-item]", *texts))

    def text(self, selector="main"):
        return self.driver.find_element(By.CSS_SELECTOR, selector).text

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map((element) => element.textContent)", selector)

    def faults(self):
        """What the console has had since the last call, besides refusals that the page shows.

        The browser fetches the icon when it likes, which may be after its server has stopped."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"
                or not re.search(r"\?job=|icon\.svg .*net::ERR_", entry["message"])]
