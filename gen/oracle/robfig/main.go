// Command robfig answers schedules.py's questions with robfig/cron, the scheduler inside Kubernetes.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

func main() {
	parser := cron.NewParser(cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		question := strings.Split(lines.Text(), "\t")
		schedule, err := parser.Parse(question[0])
		if err != nil {
			fmt.Println("refused")
			continue
		}
		at := time.Unix(must(strconv.ParseInt(question[2], 10, 64)), 0).In(must(time.LoadLocation(question[1])))
		for range must(strconv.Atoi(question[3])) {
			at = schedule.Next(at)
			if at.IsZero() {
				break
			}
			fmt.Print(at.Unix(), " ")
		}
		fmt.Println()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
